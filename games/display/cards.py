"""How a card looks and is named."""

from functools import cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.rules import Card
from games.rules.cards import JOKER, NUMBERS, WILD, rank_and_suit
from games.words.cards import card_name, full_name


class Look(NamedTuple):
    classes: str
    text: str
    name: str


def face(card: Card, *, is_wild: bool = False) -> Look:
    return _face(card, is_wild, get_language())


def back(spot: int) -> Look:
    return Look("back", str(spot), _("face down"))


@cache
def _face(card: Card, is_wild: bool, language: str) -> Look:
    rank, suit = rank_and_suit(card)
    name = full_name(card, is_wild=is_wild)
    if suit:
        return Look(suit + (" wild" if is_wild else " ace" if rank == "A" else ""), rank, name)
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
