"""What someone who presses Quick match has asked for, and whether a table is that game."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Game, Seat
from games.models.options import USUAL_TURN_SECONDS, departures

# Those that the terms themselves settle. Every other option must be standard.
_SETTLED = {"edition", "length", "max_seats", "is_public", "is_rated", "turn_seconds"}


class Terms(NamedTuple):
    edition: str
    length: str
    size: int

    def __str__(self) -> str:
        return f"{self.edition} {self.length} {self.size}"

    @classmethod
    def read(cls, text: str) -> "Terms":
        edition, length, size = text.split()
        return cls(edition, length, int(size))


def standard_terms(game: Game, seats: Sequence[Seat]) -> Terms | None:
    """None if the table has anything that a quick match would not."""
    is_standard = (
        game.is_public
        and game.clock == USUAL_TURN_SECONDS
        and all(option.name in _SETTLED for option in departures(game.options))
        and not any(s.bot or s.is_extra or s.starts or 0 < s.head_start < game.spots for s in seats)
    )
    return Terms(game.edition, game.length, game.capacity) if is_standard else None
