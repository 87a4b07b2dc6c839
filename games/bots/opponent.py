"""A bot, as someone chooses to play against it."""

from typing import NamedTuple


class Opponent(NamedTuple):
    level: str
    bot: str = ""  # a key of BOTS, or any of them
    head_start: int = 0  # this many spots, as on a Seat
