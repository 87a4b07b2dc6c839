"""The leaderboards of stars. A feature that gives stars adds its own, from its `receivers.py`."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import QuerySet

from games.accounts.models import User
from games.words import Text


class StarBoard(NamedTuple):
    key: str  # stored, and in its address
    label: Text
    title: Text
    about: Text  # what earns stars, and what is taken on trust
    route: str  # where to earn them
    stars_of: Callable[[QuerySet[User]], dict[int, int]]  # by user id, for those who have any


STAR_BOARDS: dict[str, StarBoard] = {}


def register_board(board: StarBoard) -> None:
    STAR_BOARDS[board.key] = board
