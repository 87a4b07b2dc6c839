"""Scripts keep to the same floors as Python's packages."""

import re

from tests.support.sources import found_in


def subjects_imported(script):
    return re.findall(r'(?:from |import |import\()"\.\./(\w+)/', script)


def test_the_sites_scripts_import_no_subjects():
    assert found_in("games/static/games/js/site/*.js", subjects_imported) == []


def test_a_subjects_scripts_import_only_the_sites_and_the_tables():
    found = found_in("games/static/games/js/*/*.js", subjects_imported)
    assert {line.rpartition(": ")[2] for line in found} == {"site", "tables"}
