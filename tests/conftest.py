import gc

import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest_plugins = [
    "tests.support.servers",
    "tests.support.browser",
    "tests.support.choosing",
    "tests.support.databases",
]

# The collector would spend a fifth of the run on objects that are all still in use.
gc.set_threshold(50_000, 20, 100)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def _fresh_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _english_afterwards():
    """A request leaves its language active on the test's thread."""
    yield
    translation.deactivate()
