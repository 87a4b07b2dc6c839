"""The daily puzzle, on the rules and the standard library alone."""

from .attempt import Attempt, play
from .daily import SIZES, puzzles_of
from .puzzle import Puzzle

__all__ = ["SIZES", "Attempt", "Puzzle", "play", "puzzles_of"]
