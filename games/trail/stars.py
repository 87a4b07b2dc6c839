"""A step's three stars. Each is kept by itself, so no one game has to bring them all."""

from enum import IntFlag

from games.puzzles.sitting import Sitting
from games.rules.facts import Facts


class Star(IntFlag):
    """These are stored. A puzzle's are for solving it, for no hint, and for no undo."""

    FINISHED = 1
    WON = 2
    CAREFUL = 4  # passed over no useful card


def stars_of_game(facts: Facts | None, winner: int | None) -> Star:
    """For seat 0, whose person stayed to the end."""
    stars = Star.FINISHED
    if winner == 0:
        stars |= Star.WON
    if facts and not facts.passed_over[0]:
        stars |= Star.CAREFUL
    return stars


def stars_of_puzzle(sitting: Sitting) -> Star:
    return Star.FINISHED | Star(Star.WON * (not sitting.hints) | Star.CAREFUL * (not sitting.undos))
