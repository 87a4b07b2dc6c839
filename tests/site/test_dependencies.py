"""Which later releases of a library an install may take."""

import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.servers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
RANGES = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["cluster"]
CONSTRAINTS = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
LINUX = {"sys_platform": "linux"}


def allowed(library, lines):
    wanted = [Requirement(line) for line in lines if line.lower().startswith(library)]
    (one,) = [
        each
        for each in wanted
        if each.name.lower() == library and (not each.marker or each.marker.evaluate(LINUX))
    ]
    return one.specifier


@pytest.mark.parametrize("library", ["channels", "daphne", "django", "psycopg"])
def test_one_whose_insides_we_lean_on_is_held_to_the_tested_feature_release(library):
    tested = Version(version(library))
    assert tested in allowed(library, RANGES)
    assert f"{tested.major}.{tested.minor + 1}" not in allowed(library, RANGES)


@pytest.mark.parametrize("library", ["autobahn", "twisted"])
def test_nothing_holds_back_one_whose_security_fixes_are_feature_releases(library):
    assert "99.1" in allowed(library, RANGES) & allowed(library, CONSTRAINTS)
