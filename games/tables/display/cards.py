"""How a card looks and is named."""

from functools import cache
from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.rules import Card
from games.rules.cards import JOKER, NUMBERS, WILD, rank_and_suit
from games.words.cards import card_name, full_name

# How many dots are in each row. No row is too long to take in at a glance.
_DOT_ROWS = {
    1: (1,),
    2: (1, 1),
    3: (1, 1, 1),
    4: (2, 2),
    5: (2, 1, 2),
    6: (2, 2, 2),
    7: (2, 3, 2),
    8: (3, 2, 3),
    9: (3, 3, 3),
    10: (2, 3, 3, 2),
}


class Look(NamedTuple):
    classes: str
    text: str
    name: str
    dots: tuple[range, ...] = ()  # row by row, in place of `text`


def face(card: Card, *, is_wild: bool = False) -> Look:
    return _face(card, is_wild, get_language())


def back(spot: int, *, is_blank: bool = False) -> Look:
    return Look("back", "" if is_blank else str(spot), _("face down"))


def dotted(card: Card) -> Look:
    """A number card with no numeral. Bicycle's colours would tell its number, so it has none."""
    number, suit = NUMBERS[card], rank_and_suit(card)[1]
    # Translators: what a screen reader calls a card that shows dots and no numeral.
    name = ngettext("%(count)s dot", "%(count)s dots", number) % {"count": number}
    classes = f"pips{' few' if number <= 6 else ''} {suit}".strip()
    return Look(classes, "", name, tuple(map(range, _DOT_ROWS[number])))


@cache
def _face(card: Card, is_wild: bool, language: str) -> Look:
    rank, suit = rank_and_suit(card)
    name = full_name(card, is_wild=is_wild)
    if suit:
        picture = f"n{NUMBERS[card]}" if card in NUMBERS else rank  # for a card with room for it
        role = " wild" if is_wild else " ace" if rank == "A" else ""
        return Look(f"{suit} {picture}{role}", rank, name)
    if card in NUMBERS:
        return Look(f"dots n{card}", card, name)
    words, wild = card_name(card), " wild" if card in (WILD, JOKER) else ""
    return Look(f"special {card}{wild}{_lettering(words)}", words, name)


def _lettering(words: str) -> str:
    """The class that makes a special card's words small enough for two lines.

    >>> _lettering("End Turn"), _lettering("comodín"), _lettering("Aussetzen")
    ('', ' wordy', ' wordiest')
    """
    line = max(len(words) // 2 - 1, *map(len, words.split()))
    return "" if line <= 5 else " wordy" if line <= 7 else " wordiest"
