"""The import contract holds Python to the floors. This holds what is named in strings to them."""

import re
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
from django.conf import settings
from django.template import Context, Template

ROOT = Path(__file__).parents[2]
SUBJECTS = settings.TRASH_SUBJECTS
STATIC = ROOT / "games" / "static" / "games"


def floors():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    return next(each["layers"] for each in contracts["contracts"] if each.get("exhaustive"))


def out_of_reach(subject):
    """Those on a floor above it, and those beside it unless its floor is the core's."""
    above = set()
    for floor in floors():
        names = set(re.findall(r"\w+", floor))
        if subject in names:
            return (above | (names if "|" in floor else set())) & set(SUBJECTS) - {subject}
        above |= names
    raise LookupError(f"{subject} has no floor in the import contract")


def routes(patterns, prefix=""):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, f"{each.namespace}:" if each.namespace else prefix)
        else:
            yield prefix + each.name


def mentions_of(subject):
    urls = import_module(f"games.{subject}.urls")
    prefix = f"{urls.app_name}:" if hasattr(urls, "app_name") else ""
    names = "|".join(set(routes(urls.urlpatterns, prefix)) - ALWAYS_THERE)
    return re.compile(
        rf"\{{% load [\w ]*\b{subject}\b"  # its tags
        rf"|[\"']{subject}/[\w/]+\.html"  # its templates
        rf"|(css|js|\.\.)/{subject}[/.]"  # its styles and scripts
        rf"|(url\w* |reverse\w*\(|redirect\(|url_with_next\()[\"']({names})[\"']"
    )


# The way home, and the buttons that start a game, may be on any page.
ALWAYS_THERE = set(routes(import_module("games.home.urls").urlpatterns))


def files_of(subject):
    yield from (ROOT / "games" / subject).rglob("*.py")
    yield from (ROOT / "templates" / subject).rglob("*.*")
    for kind in ("css", "js"):
        yield from (STATIC / kind / subject).rglob("*.*")
        yield from (STATIC / kind).glob(f"{subject}.*")
    if subject == "site":
        yield from (ROOT / "templates").glob("*.html")


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_subject_names_nothing_that_it_could_not_import(subject):
    patterns = [mentions_of(other) for other in out_of_reach(subject)]
    found = [
        (str(file.relative_to(ROOT)), mention[0])
        for file in files_of(subject)
        for pattern in patterns
        if (mention := pattern.search(file.read_text()))
    ]
    assert found == []


@pytest.mark.parametrize(
    "line",
    [
        "{% load i18n puzzles %}",
        '{% include "puzzles/_bar.html" %}',
        "{% static 'games/css/puzzles/all.css' %}",
        "{% url 'daily:today' %}",
        'redirect("daily:day", day)',
    ],
)
def test_a_mention_would_be_found(line):
    assert "puzzles" in out_of_reach("tables") & out_of_reach("alerts")
    assert mentions_of("puzzles").search(line)


def test_every_slot_is_filled_and_every_part_has_its_slot():
    templates = list((ROOT / "templates").rglob("*.html"))
    slots = {name for file in templates for name in re.findall(r'% slot "(\w+)"', file.read_text())}
    assert slots == {file.stem for file in templates if file.parent.name == "slots"}


def test_a_slot_has_each_subjects_part_in_order(rf):
    page = Template('{% slot "privacy_grown_ups" %}').render(Context({"request": rf.get("/")}))
    assert page.index("Your puzzles") < page.index("The steps") < page.index("rounds and cups")


def test_templates_are_sorted_by_subject():
    folders = {each.name for each in (ROOT / "templates").iterdir() if each.is_dir()}
    assert folders == {*SUBJECTS, "admin", "owner"}
