"""How far up the ladder someone is."""

from typing import NamedTuple

from games.accounts.models import User
from games.bots.ladder import RUNGS


class Progress(NamedTuple):
    """There may be gaps: a game can come along at a login without the wins below it."""

    won: frozenset[int]

    def is_open(self, rung: int) -> bool:
        return rung == 1 or rung in self.won or rung - 1 in self.won

    @property
    def is_complete(self) -> bool:
        return self.won >= RUNGS.keys()

    @property
    def next_rung(self) -> int:
        """The highest that is open and not yet won, or else the top."""
        return max((n for n in RUNGS if self.is_open(n) and n not in self.won), default=max(RUNGS))


def progress_of(user: User | None) -> Progress:
    return Progress(frozenset(user.rung_wins.values_list("rung", flat=True) if user else ()))
