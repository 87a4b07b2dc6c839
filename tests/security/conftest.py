import pytest

from tests.security.world import World


@pytest.fixture
def world(db):
    return World.copy()
