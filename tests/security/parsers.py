"""The parsers that the site has of its own, and seeded text to feed them."""

from contextlib import suppress
from datetime import date
from random import Random

from django.http import QueryDict

from games.accounts import names
from games.accounts.models import User
from games.classes.class_list.preview import Preview
from games.classes.class_list.sheet import MOST_CHARACTERS
from games.models import Membership
from games.puzzles import state
from games.puzzles import views as puzzle_views
from games.puzzles.deals import FIRST_DAY, puzzles_of
from games.puzzles.sitting import Sitting, play
from games.site.views.bounds import LONGEST_FIELD
from games.site.views.shortcuts import own_address
from games.tools import codes
from games.tools.errors import Refused
from games.words.sorting import alphabetical

SIGNS = [*"\n\n\t,;|\"'<>()[].:-@#*%/&= ", "  ", ", ", ": ", " - ", "\r", "\0", "，", "。", "“"]
LETTERS = [*"aAyeßİı1٣²李ﷺ😀", "\u0301", "\u0323", "\u0f73", "\u200d", "\u202e", "\ufeff", "\uffff"]
LIST_WORDS = [
    *("Ann", "Ben ", "LEE ", "de la ", " and ", " y ", "Mrs ", "Jr", "nut allergy", "EAL", "F"),
    *("Name", "Last", "First name", "Nom Prénom", "Apellido 1", "Student", "role", "teacher"),
    *("Class", "Group 1: ", "1. ", "12", "2019-03-04", "a@x.org", " <a@x.org>", " (2)"),
]
CODE_WORDS = ["ACDE", "3479", "/t/", "/join/", "/in/", "https://x.example", "%25", "%CC%81", "%"]
PUZZLE_WORDS = [
    *("&moves=", "&move=place+", "&tool=undo", "&tool=hint", "&tool=again", "&hint=on", "&size="),
    *("&hints=", "&undos=", "-", *"0123456789", "10", "-1", "-2", "-3", "-4"),
]


def class_list(text, layout=""):
    return Preview(text, layout, [Membership(pk=1, user=User())])


def name(text):
    for clean in (names.clean_name, names.clean_nickname):
        with suppress(Refused):
            cleaned = clean(text)
            assert clean(cleaned) == cleaned
            alphabetical(cleaned)


def looked_up(text):
    assert len(names.name_digest(text)) == 64


def code(text):
    assert all(len(each) == codes.LENGTH for each in codes.read_codes(text))
    assert len(codes.read_door_code(text)) in (0, codes.DOOR_LENGTH)
    assert len(codes.read_invitation(text) or "") in (0, codes.INVITATION_LENGTH)


def puzzle_address(text):
    with suppress(Refused):
        puzzle_views.day_named(text, date.max)
    fresh = Sitting(play(puzzles_of(FIRST_DAY)[0], ()))
    sitting = state.sitting_after(fresh, state.checked(QueryDict(text)))
    assert (
        state.sitting_after(fresh, state.fields_of(sitting)).attempt.spots == sitting.attempt.spots
    )


# Each with what its texts are made of, and the longest that can reach it.
PARSERS = {
    "class list": (class_list, SIGNS + LETTERS + LIST_WORDS * 2, MOST_CHARACTERS),
    "name": (name, SIGNS + LETTERS * 3 + ["bot", "Admin", "you"], LONGEST_FIELD),
    "search": (looked_up, SIGNS + LETTERS * 3, LONGEST_FIELD),
    "code": (code, SIGNS + LETTERS + CODE_WORDS * 4, LONGEST_FIELD),
    "puzzle address": (puzzle_address, [*PUZZLE_WORDS * 4, *LETTERS, "2026-", "%"], LONGEST_FIELD),
    "next": (own_address, SIGNS + LETTERS + ["/", "//", "\\", "http:"] * 9, LONGEST_FIELD),
}


def attempt(parse, text):
    """A refusal is an answer. Any other error names its text."""
    try:
        with suppress(Refused):
            parse(text)
    except Exception as error:
        error.add_note(f"for {text[:300]!r}")
        raise


def jumbles(pieces, count, seed=0):
    chance = Random(seed)
    for _ in range(count):
        some = chance.sample(pieces, chance.randint(2, 12))
        yield "".join(chance.choices(some, k=chance.choice((1, 2, 4, 8, 16, 40))))


def pumps(pieces, count, seed=0):
    """A beginning, a part to repeat and an end: the shape of text that makes a parser go back."""
    chance = Random(seed)
    for _ in range(count):
        sizes = chance.randint(0, 3), chance.randint(1, 3), chance.randint(0, 2)
        yield tuple("".join(chance.choices(pieces, k=size)) for size in sizes)


def pumped(pump, length):
    start, middle, end = pump
    return start + middle * ((length - len(start + end)) // len(middle)) + end
