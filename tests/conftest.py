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

pytest_plugins = ["tests.support.servers", "tests.support.browser"]


@pytest.fixture(autouse=True)
def _fresh_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _english_afterwards():
    """A request leaves its language active on the test's thread."""
    yield
    translation.deactivate()
