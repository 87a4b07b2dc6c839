"""What someone who presses Quick match has asked for, and whether a table is that game."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Game, Seat, Speed
from games.models.game import USUAL_TURN_SECONDS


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
        and not game.has_house_rules
        and (game.speed, game.clock) == (Speed.NORMAL, USUAL_TURN_SECONDS)
        and not any(s.bot or s.is_extra or s.starts or 0 < s.head_start < game.spots for s in seats)
    )
    return Terms(game.edition, game.length, game.capacity) if is_standard else None
