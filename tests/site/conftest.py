import pytest

from tests.site.support import Site
from tests.support.services import PostgreSQL, Redis


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data")


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="module")
def redis_server():
    with Redis() as running:
        yield running
