"""How a card looks and is named."""

from functools import cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.card_sets.catalogue import PLAIN, CardSet
from games.card_sets.faces import Face
from games.card_sets.pictures import lettering
from games.rules import Card
from games.rules.cards import JOKER, NUMBERS, WILD, rank_and_suit
from games.words.cards import card_name, full_name


class Look(NamedTuple):
    classes: str
    text: str
    name: str
    drawing: str = ""  # SVG, in place of `text`


def face(card: Card, *, is_wild: bool = False) -> Look:
    return _face(card, is_wild, get_language())


def back(spot: int, cards: CardSet = PLAIN, *, is_blank: bool = False) -> Look:
    return _labelled("back", "" if is_blank else cards.labels[spot - 1], _("face down"))


def placed(card: Card, cards: CardSet, *, is_wild: bool = False) -> Look:
    """On its spot, a number shows the answer and no longer the question."""
    if cards.counts_to_ten or card not in NUMBERS:
        return face(card, is_wild=is_wild)
    label = cards.labels[NUMBERS[card] - 1]
    return _labelled("of-set answered", label, label)


def in_set(shown: Face) -> Look:
    """It has no suit, and one colour, since Bicycle's colours would tell its number."""
    return Look("of-set", "", shown.name, shown.drawing())


def _labelled(classes: str, label: str, name: str) -> Look:
    if not label or (len(label) <= 2 and label.isdecimal()):
        return Look(classes, label, name)
    return Look(classes, "", name, lettering(label))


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
