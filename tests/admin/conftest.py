import pytest

from tests.admin.support import moderator
from tests.support.factories import account, client_of


@pytest.fixture
def root(db):
    return account("Root", is_staff=True, is_superuser=True)


@pytest.fixture
def admin(root):
    return client_of(root)


@pytest.fixture
def mod(db):
    return client_of(moderator("Maud"))
