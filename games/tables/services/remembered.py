"""Each game as this process's last move left it, so that the next need not read it first.

It is only a guess. A move that builds on it is stored if the database still agrees.
"""

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from games import rules
from games.models import Game, Seat

MOST_GAMES = 1000


class Remembered(NamedTuple):
    game: Game
    seats: Sequence[Seat]
    state: rules.State


_games: OrderedDict[str, Remembered] = OrderedDict()


def keep(game: Game, seats: Sequence[Seat], state: rules.State) -> None:
    """After the commit."""
    take(game.code)
    _games[game.code] = Remembered(game, seats, state)
    while len(_games) > MOST_GAMES:
        _games.popitem(last=False)


def take(code: str) -> Remembered | None:
    """It is the taker's alone, so two threads never change one game."""
    return _games.pop(code, None)
