"""How a card looks and is named."""

from functools import cache
from typing import NamedTuple

from games.rules import Card
from games.rules.cards import JOKER, NUMBERS, SUITS, WILD, card_name, rank_and_suit


class Look(NamedTuple):
    classes: str
    text: str
    name: str


@cache
def face(card: Card, *, is_wild: bool = False) -> Look:
    rank, suit = rank_and_suit(card)
    name = card_name(card)
    if suit:
        kind = " wild" if is_wild else " ace" if rank == "A" else ""
        return Look(suit + kind, rank, f"{'wild ' if is_wild else ''}{name} of {SUITS[suit]}")
    if card in NUMBERS:
        return Look(f"dots n{card}", card, name)
    return Look(f"special {card}{' wild' if card in (WILD, JOKER) else ''}", name, name)


def back(spot: int) -> Look:
    return Look("back", str(spot), "face down")
