import gc
import random
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.support.migrated import copy_migrated

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.servers", "tests.support.choosing"]
pytest.register_assert_rewrite("tests.support.browser")

# The collector would spend a fifth of the run on objects that are all still in use.
gc.set_threshold(50_000, 20, 100)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """pytest-django asks this just before it makes the database."""
    if connection.vendor == "sqlite":
        copy_migrated(Path(connection.settings_dict["TEST"]["NAME"]))
    return connection.vendor == "sqlite"


@pytest.fixture(autouse=True)
def _fresh_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _same_luck(request):
    """People are dealt faces at random, and one in twelve would clash with a face named here."""
    random.seed(request.node.name)


def pytest_sessionstart():
    _choose_nothing()


@pytest.fixture(autouse=True)
def _nothing_chosen():
    yield
    _choose_nothing()


def _choose_nothing():
    """As in a server that has read the owner's settings, so that no test needs a database."""
    from games.models import SiteSettings
    from games.tools import outcomes, site_settings

    site_settings.copy = SiteSettings()
    outcomes.unstored.clear()


@pytest.fixture(autouse=True)
def _english_afterwards():
    """A request leaves its language active on the test's thread."""
    yield
    translation.deactivate()
