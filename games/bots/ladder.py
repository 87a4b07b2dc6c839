"""The ladder's rungs. Each is one hand of Classic, and the person starts, with ten spots."""

from typing import NamedTuple

from .policy import EASY, SHARP


class Opponent(NamedTuple):
    level: str
    bot: str = ""  # a key of BOTS, or any of them
    head_start: int = 0  # this many spots, as on a Seat


class Rung(NamedTuple):
    number: int
    opponents: tuple[Opponent, ...]  # in the order of play; the rung is named after the first
    chance: int  # per cent, for a person who plays as Sharp does: see docs/reference/bots.md


def _sharp(bot: str) -> Opponent:
    return Opponent(SHARP, bot)


def _ahead(bot: str) -> Opponent:
    # Fewer cards fit a small layout, so one of more than two spots is hardly an advantage.
    return Opponent(SHARP, bot, head_start=2)


_RUSTY = Opponent(EASY, "rusty")

RUNGS = {
    rung.number: rung
    for rung in (
        Rung(1, (_RUSTY,), chance=61),
        Rung(2, (_sharp("pixel"),), chance=53),
        Rung(3, (_ahead("widget"),), chance=40),
        Rung(4, (_sharp("gizmo"), _sharp("pixel"), _RUSTY), chance=30),
        Rung(5, (_ahead("sprocket"), _sharp("widget")), chance=25),
        Rung(6, (_ahead("bolt"), _sharp("sprocket"), _sharp("gizmo")), chance=20),
    )
}
