import pytest

from tests.site.support import Site
from tests.support.services import PostgreSQL, Redis


@pytest.fixture
def new_site(tmp_path):
    """It has never been started."""
    return Site(tmp_path / "data")


@pytest.fixture
def site(new_site):
    return new_site.migrated()


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="module")
def redis_server():
    with Redis() as running:
        yield running
