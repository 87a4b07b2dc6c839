"""Cards are short texts: `7H`, `QS`, `JOKER` in Classic; `7`, `WILD`, `STEAL`, `END` in Bicycle."""

import re
from collections.abc import Sequence
from hashlib import sha256

Card = str

JOKER = "JOKER"
WILD = "WILD"
STEAL = "STEAL"
END = "END"

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

CLASSIC_PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
BICYCLE_PACK = (*(str(number) for number in range(1, 11)), WILD, STEAL, END) * 4

# The spot that each number card belongs in.
NUMBERS: dict[Card, int] = {
    rank + suit: number for suit in SUITS for number, rank in enumerate(RANKS[:10], 1)
} | {str(number): number for number in range(1, 11)}

_WORDS = {
    "A": "ace",
    "J": "jack",
    "Q": "queen",
    "K": "king",
    JOKER: "joker",
    WILD: "Wild",
    STEAL: "Steal",
    END: "End Turn",
}


def rank_and_suit(card: Card) -> tuple[str, str]:
    """
    >>> rank_and_suit("10H"), rank_and_suit("END")
    (('10', 'H'), ('END', ''))
    """
    return (card[:-1], card[-1]) if card in CLASSIC_PACK else (card, "")


def card_name(card: Card) -> str:
    """What a player calls the card. Suits play no part in Trash.

    >>> card_name("QS"), card_name("7")
    ('queen', '7')
    """
    rank, _ = rank_and_suit(card)
    return _WORDS.get(rank, rank)


def a_card(card: Card) -> str:
    """
    >>> a_card("8D"), a_card("WILD")
    ('an 8', 'a Wild')
    """
    name = card_name(card)
    return f"an {name}" if name[0] in "8aE" else f"a {name}"


def shuffle(cards: Sequence[Card], seed: str, number: int) -> tuple[Card, ...]:
    """Shuffle `number` of a game, top card first. It is the same in any language and version."""
    order = sorted(
        range(len(cards)), key=lambda index: sha256(f"{seed}:{number}:{index}".encode()).digest()
    )
    return tuple(cards[index] for index in order)


def is_seed(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{64}", value) is not None


def seed_hash(seed: str) -> str:
    """What players are shown from the deal on, to hold the site to its secret seed."""
    return sha256(seed.encode()).hexdigest()
