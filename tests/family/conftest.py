import pytest

from tests.support import factories as f


@pytest.fixture
def mum(db):
    return f.account("Mum", avatar="fox")


@pytest.fixture
def mia(mum):
    return f.child(mum, "Mia", "owl")


@pytest.fixture
def grandma(mum):
    return f.relative(mum, "Grandma")


@pytest.fixture
def dad(mum):
    return f.second_parent(mum, f.account("Dad", avatar="bear"))
