"""A set's cards away from a table: to pick from, to look at and to print."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.rules.cards import WILD
from games.tables.display import cards as looks
from games.tables.display.cards import Look
from games.tables.display.pieces import one_line

from .catalogue import GROUPS, SPOTS, CardSet

OF_EACH_NUMBER = WILDS = 4
TRASH_CARDS = 6  # which makes two full sheets
ON_A_SHEET = 25


def picker(own: Sequence[CardSet], chosen: str) -> SafeString:
    """Radio buttons named `card_set`."""
    html = _groups("_picker", own)
    return SafeString(
        html.replace(f'value="{chosen}"', f'value="{chosen}" checked') if chosen else html
    )


def gallery(own: Sequence[CardSet]) -> SafeString:
    return SafeString(_groups("_gallery", own))


def _groups(template: str, own: Sequence[CardSet]) -> str:
    groups = [*([(_("Your own"), own)] if own else []), *GROUPS]
    language = get_language()
    return "".join(_group(template, str(title), tuple(sets), language) for title, sets in groups)


@lru_cache(maxsize=128)
def _group(template: str, title: str, sets: tuple[CardSet, ...], language: str) -> str:
    return one_line(render_to_string(f"card_sets/{template}.html", {"title": title, "sets": sets}))


def mat(cards: CardSet) -> list[Look]:
    return [looks.back(spot, cards) for spot in SPOTS]


def by_spot(cards: CardSet) -> Iterable[tuple[Look, str, list[Look]]]:
    faces = ([looks.in_set(face) for face in some] for some in cards.faces)
    return zip(mat(cards), cards.labels, faces, strict=True)


def pack(cards: CardSet) -> list[list[Look]]:
    """Sheet by sheet. Where a number has more faces than cards, they are taken evenly."""
    numbers = [
        looks.in_set(some[n * len(some) // OF_EACH_NUMBER])
        for some in cards.faces
        for n in range(OF_EACH_NUMBER)
    ]
    trash = Look("special rubbish", _("No spot"), _("No spot"))
    every = [*numbers, *[looks.face(WILD)] * WILDS, *[trash] * TRASH_CARDS]
    return [every[n : n + ON_A_SHEET] for n in range(0, len(every), ON_A_SHEET)]
