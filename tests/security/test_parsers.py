"""Seeded fuzzing, which counts work. tests/load/parsers.py goes on for longer, and times it."""

import sys
import unicodedata

import pytest

from games.accounts.names import MAX_NAME_LENGTH, MAX_TYPED_LENGTH
from games.classes.class_list import cells
from games.classes.class_list.sheet import MOST_CHARACTERS
from games.tools.errors import Refused
from tests.security.parsers import PARSERS, attempt, class_list, jumbles, name, pumped, pumps

BRACKETS, WORDS, ACCENTS = ("Ann ", "(", "!x"), ("", "A ", ""), ("a", "\u0301\u0323", "")


def calls_made(parse, text):
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        attempt(parse, text)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("kind", PARSERS)
def test_any_text_is_read_or_refused(kind):
    parse, pieces, _longest = PARSERS[kind]
    for text in jumbles(pieces, 500):
        attempt(parse, text)


@pytest.mark.parametrize("kind", PARSERS)
def test_work_grows_no_faster_than_the_text(kind):
    parse, pieces, _longest = PARSERS[kind]
    for pump in (BRACKETS, WORDS, ACCENTS, *pumps(pieces, 20)):
        attempt(parse, pumped(pump, 40))  # whatever is loaded once
        short, long = (calls_made(parse, pumped(pump, length)) for length in (150, 600))
        assert long < 6 * short + 2000, pump


@pytest.mark.parametrize("layout", ["", "each", "0-turned", "1-0"])
def test_any_list_gives_names_that_can_be_stored(layout):
    for text in jumbles(PARSERS["class list"][1], 300, seed=1):
        for row in class_list(text, layout).children:
            assert 0 < len(row.name) <= MAX_NAME_LENGTH, text
            assert row.name == row.name.strip(), text
            assert row.name.replace("\u200c", "").replace("\u200d", "").isprintable(), text


@pytest.mark.parametrize("pump", [BRACKETS, WORDS, ACCENTS])
def test_only_short_text_is_normalised_or_searched_for_a_name(pump, monkeypatch):
    """That work is done in C, where no calls are counted, and may be quadratic."""
    lengths = []

    def measuring(work):
        return lambda *arguments: lengths.append(len(arguments[-1])) or work(*arguments)

    monkeypatch.setattr(unicodedata, "normalize", measuring(unicodedata.normalize))
    monkeypatch.setattr(cells, "_name_and_note", measuring(cells._name_and_note))
    name(pumped(pump, MAX_TYPED_LENGTH + 2))
    assert lengths == []
    class_list(pumped(pump, MOST_CHARACTERS))
    assert 0 < max(lengths) <= cells.LONGEST_CELL
    lengths.clear()
    with pytest.raises(Refused):
        class_list(pumped(pump, MOST_CHARACTERS + 2))
    assert lengths == []
