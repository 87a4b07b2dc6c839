"""The card sets, the easiest first. A set is ten labels for the spots, and faces for each.

A first tap is stored with its face's place in these lists. So add a face only at the end.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from django.utils.formats import number_format
from django.utils.text import format_lazy
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.words import Text
from games.words.sentences import as_name

from . import faces
from .faces import Divided, Face, MakeTen, Minus, NumberWord, Picture, Plus, Tenths, Times, Typed

SPOTS = range(1, 11)


@dataclass(frozen=True, eq=False)
class CardSet:
    key: str
    name: Text
    faces: tuple[tuple[Face, ...], ...]  # by spot
    values: tuple[object, ...]  # of the spots
    age: int = 0  # from which it suits. A grown-up's own has none
    standard: str = ""  # of the Common Core
    needs_labels: bool = False  # counting along blank backs would be no test, or no help

    @property
    def labels(self) -> tuple[str, ...]:
        """In the active language."""
        return _labels(self, get_language())

    @property
    def counts_to_ten(self) -> bool:
        return self.values == _ONE_TO_TEN

    @property
    def is_own(self) -> bool:
        return not self.age

    @property
    def title(self) -> str:
        """Its name on a page. A grown-up's own is kept from a browser's page translator."""
        return as_name(self.name) if self.is_own else str(self.name)

    @property
    def sample(self) -> Face:
        sevens = self.faces[0 if self.is_own else 6]
        return sevens[len(sevens) // 2]

    def face(self, spot: int, place: int) -> Face:
        return self.faces[spot - 1][place % len(self.faces[spot - 1])]


_ONE_TO_TEN = tuple(SPOTS)


@lru_cache(maxsize=512)
def _labels(cards: CardSet, language: str) -> tuple[str, ...]:
    return tuple(number_format(n) if isinstance(n, float) else str(n) for n in cards.values)


def _set(
    key: str,
    name: Text,
    age: int,
    standard: str,
    faces_of: Callable[[int], Iterable[Face]],
    value_of: Callable[[int], object] = int,
    *,
    needs_labels: bool = False,
) -> CardSet:
    """Both functions take a spot, from 1."""
    each = tuple(tuple(faces_of(spot)) for spot in SPOTS)
    return CardSet(key, name, each, tuple(map(value_of, SPOTS)), age, standard, needs_labels)


def _pictures(things: faces.Things) -> Callable[[int], list[Face]]:
    return lambda n: [Picture(n, things)]


def _both_ways(kind: type[Plus | Times], one: int, other: int) -> list[Face]:
    return [kind(one, other)] if one == other else [kind(one, other), kind(other, one)]


def _sums(total: int) -> list[Face]:
    parts = range(max(1, total - 10), min(total, 11)) or (1, 0)
    return [Plus(part, total - part) for part in parts]


def _differences(rest: int) -> list[Face]:
    return [Minus(whole, whole - rest) for whole in range(rest + 1, 11) or (10,)]


def _teen(spot: int) -> int:
    return 10 + spot


def _count_by(step: int, things: faces.Things, age: int, standard: str) -> CardSet:
    return _set(
        f"count-by-{step}",
        format_lazy(_("Counting by {step}"), step=step),
        age,
        standard,
        lambda n: [Face(n * step), Picture(n, things)],
        lambda n: n * step,
    )


def _times(table: int) -> CardSet:
    return _set(
        f"times-{table}",
        format_lazy(_("{table} times table"), table=table),
        7 if table in (2, 5, 10) else 8,
        "3.OA.C.7",
        lambda n: _both_ways(Times, n, table),
        lambda n: n * table,
        needs_labels=True,
    )


GROUPS: list[tuple[Text, list[CardSet]]] = [
    (
        _("Counting to 10"),
        [
            _set(
                "numerals",
                pgettext_lazy("card set", "Numerals"),
                4,
                "K.CC.A.3",
                lambda n: [Face(n)],
            ),
            _set("dots", pgettext_lazy("card set", "Dots"), 4, "K.CC.B.5", _pictures(faces.DOTS)),
            _set("fingers", _("Fingers"), 5, "K.CC.B.5", _pictures(faces.FINGERS)),
            _set("ten-frames", _("Ten frames"), 5, "K.CC.B.5", _pictures(faces.FRAME)),
            _set("tallies", _("Tallies"), 5, "K.CC.B.5", _pictures(faces.TALLIES)),
        ],
    ),
    (
        _("Working within 10"),
        [
            _set("one-more", _("One more"), 5, "K.CC.B.4c", lambda n: _both_ways(Plus, n - 1, 1)),
            _set("one-less", _("One less"), 5, "K.OA.A.2", lambda n: [Minus(n + 1, 1)]),
            _set("adding", _("Adding"), 5, "K.OA.A.2", _sums),
            _set("taking-away", _("Taking away"), 5, "K.OA.A.2", _differences),
            _set(
                "make-ten",
                _("Make ten"),
                5,
                "K.OA.A.4",
                lambda n: [MakeTen(10 - n, is_gap_first) for is_gap_first in (False, True)],
            ),
            _set(
                "number-words",
                _("Number words"),
                6,
                "2.NBT.A.3",
                lambda n: [NumberWord(n, faces.NUMBER_WORDS[n - 1])],
            ),
        ],
    ),
    (
        _("Past 10"),
        [
            _set("teens", _("Teen numbers"), 6, "K.CC.A.3", lambda n: [Face(10 + n)], _teen),
            _set(
                "teen-frames", _("Two ten frames"), 6, "K.NBT.A.1", _pictures(faces.FRAMES), _teen
            ),
            _set("teen-sums", _("Adding to 20"), 6, "1.OA.C.6", lambda n: _sums(10 + n), _teen),
            _count_by(10, faces.RODS, 6, "K.CC.A.1"),
            _count_by(2, faces.CHERRIES, 7, "2.OA.C.3"),
            _count_by(5, faces.HANDS, 7, "2.NBT.A.2"),
        ],
    ),
    (
        _("Times tables and beyond"),
        [
            *map(_times, (2, 10, 5, 3, 4, 6, 7, 8, 9)),
            _set(
                "dividing",
                _("Dividing"),
                8,
                "3.OA.C.7",
                lambda n: [Divided(n * by, by) for by in range(2, 11)],
            ),
            _set(
                "tenths",
                _("Tenths"),
                9,
                "4.NF.C.6",
                lambda n: [Tenths(n), Picture(n, faces.BAR)],
                lambda n: n / 10 if n < 10 else 1,
                needs_labels=True,
            ),
        ],
    ),
]
SETS = {each.key: each for _name, group in GROUPS for each in group}
PLAIN = SETS["numerals"]


@cache
def neighbour(key: str, steps: int) -> CardSet | None:
    """The next harder set, or with -1 the next easier. A grown-up's own has neither."""
    keys = list(SETS)
    place = keys.index(key) + steps if key in SETS else -1
    return SETS[keys[place]] if 0 <= place < len(keys) else None


@lru_cache(maxsize=256)
def own_set(key: str, name: str, pairs: str) -> CardSet:
    """`pairs` is JSON: what is on each card, and on its spot."""
    cards, spots = zip(*json.loads(pairs), strict=True)
    each = tuple((Typed(spot, words),) for spot, words in enumerate(cards, 1))
    return CardSet(key, name, each, spots, needs_labels=True)
