"""What is agreed before the deal."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from .cards import BICYCLE_PACK, CLASSIC_PACK, JOKER, SUITS, WILD, Card
from .errors import InvalidOptions

CLASSIC = "classic"
BICYCLE = "bicycle"
HAND = "hand"
MATCH = "match"

MAX_SEATS = {CLASSIC: 6, BICYCLE: 4}
MAX_SPOTS = 10
WILD_RANKS = ("J", "Q", "K", JOKER)
_CLASSIC_ONLY = ("wild", "last_turn", "upcard")


@dataclass(frozen=True, slots=True)
class Options:
    """A valid set of options. `wild` is empty in Bicycle, which has its own Wild card."""

    edition: str
    spots: tuple[int, ...]
    length: str
    wild: tuple[str, ...] = ()
    last_turn: bool = False
    upcard: bool = False

    def __post_init__(self) -> None:
        if self.edition not in (CLASSIC, BICYCLE):
            raise InvalidOptions('The edition must be "classic" or "bicycle".')
        most = MAX_SEATS[self.edition]
        if not 2 <= len(self.spots) <= most:
            raise InvalidOptions(
                f"{self.edition.title()} is for 2 to {most} seats, not {len(self.spots)}."
            )
        if any(type(size) is not int or not 1 <= size <= MAX_SPOTS for size in self.spots):
            raise InvalidOptions(f"Each layout has a whole number of spots from 1 to {MAX_SPOTS}.")
        if self.length not in (HAND, MATCH):
            raise InvalidOptions('The length must be "hand" or "match".')
        if type(self.last_turn) is not bool or type(self.upcard) is not bool:
            raise InvalidOptions("last_turn and upcard must each be true or false.")
        if self.edition == BICYCLE:
            if self.wild or self.last_turn or self.upcard:
                raise InvalidOptions("Wild ranks, one last turn and the upcard are for Classic.")
        elif self.wild != tuple(r for r in WILD_RANKS if r in self.wild):
            raise InvalidOptions("wild must be a list out of J, Q, K and JOKER, in that order.")
        if self.last_turn and self.length != MATCH:
            raise InvalidOptions("One last turn needs a match: a single hand ends at once.")

    @property
    def wild_cards(self) -> frozenset[Card]:
        return _wild_cards(self.wild)

    def deck(self) -> tuple[Card, ...]:
        """Every card of the game, in the order that is shuffled."""
        jokers = (JOKER, JOKER) if JOKER in self.wild else ()
        pack = CLASSIC_PACK + jokers if self.edition == CLASSIC else BICYCLE_PACK
        return pack * ((len(self.spots) + 1) // 2)

    def to_json(self) -> dict[str, Any]:
        data = {"edition": self.edition, "spots": list(self.spots), "length": self.length}
        if self.edition == BICYCLE:
            return data
        return data | {"wild": list(self.wild), "last_turn": self.last_turn, "upcard": self.upcard}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Options":
        """Read the `rules` of a record. Classic's own options default to their standard values."""
        for key in ("edition", "spots", "length"):
            if key not in data:
                raise InvalidOptions(f'The rules have no "{key}".')
        if data["edition"] == BICYCLE:
            for key in _CLASSIC_ONLY:
                if key in data:
                    raise InvalidOptions(f'Bicycle has no "{key}" option.')
        wild = data.get("wild", ["J"] if data["edition"] == CLASSIC else [])
        for key, value in (("spots", data["spots"]), ("wild", wild)):
            if not isinstance(value, list | tuple):
                raise InvalidOptions(f'"{key}" must be a list.')
        return cls(
            data["edition"],
            tuple(data["spots"]),
            data["length"],
            tuple(wild),
            data.get("last_turn", False),
            data.get("upcard", False),
        )


@cache
def _wild_cards(ranks: tuple[str, ...]) -> frozenset[Card]:
    courts = {rank + suit for rank in ranks if rank != JOKER for suit in SUITS}
    return frozenset({WILD, JOKER} | courts)
