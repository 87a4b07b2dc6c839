import pytest

from scripts import catalogues
from tests.support.services import program


@pytest.fixture(scope="session")
def messages():
    """Everything that the source marks today."""
    program("xgettext")
    return catalogues.extract()
