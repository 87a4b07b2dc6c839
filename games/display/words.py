"""What one viewer calls the players and the cards."""

from typing import NamedTuple

from games.rules import Card
from games.rules.cards import NUMBERS, a_card, card_name


class Words(NamedTuple):
    names: tuple[str, ...]  # by seat
    you: int | None = None  # the viewer's seat, if they have just one
    ace_as_one: bool = False
    language: str = "en"  # it must be the active one. It is here so that caches tell them apart

    def name(self, seat: int) -> str:
        """At the start of a sentence."""
        return "You" if seat == self.you else self.names[seat]

    def whom(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.you else f"{self.names[seat]}’s"

    def card(self, card: Card) -> str:
        return "1" if self._is_one(card) else card_name(card)

    def a_card(self, card: Card) -> str:
        return "a 1" if self._is_one(card) else a_card(card)

    def _is_one(self, card: Card) -> bool:
        return self.ace_as_one and NUMBERS.get(card) == 1
