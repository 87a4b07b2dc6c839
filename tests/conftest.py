import gc
from unittest import mock

import pytest
from django.core.cache import cache
from django.template import Template
from django.test.signals import template_rendered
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


@pytest.fixture(scope="session", autouse=True)
def _context_of_whole_pages(django_test_environment):
    """Django's client would also copy the context of each partial, of which a page has dozens."""

    def render(template, context):
        if context.template is template:
            template_rendered.send(template, template=template, context=context)
        return template.nodelist.render(context)

    with mock.patch.object(Template, "_render", render):
        yield


@pytest.fixture(autouse=True)
def _fresh_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _english_afterwards():
    """A request leaves its language active on the test's thread."""
    yield
    translation.deactivate()
