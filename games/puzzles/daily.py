"""A day's three puzzles. They must never change: see docs/reference/puzzles.md."""

from datetime import date
from fractions import Fraction
from functools import cache
from hashlib import sha256
from itertools import count

from games.rules.cards import CLASSIC_PACK, shuffle

from .puzzle import HELD, Puzzle

# For each size, how often random play may clear it.
MOST_BY_LUCK = {5: Fraction(1, 2), 7: Fraction(1, 5), 10: Fraction(1, 20)}
SIZES = tuple(MOST_BY_LUCK)
# The site offers no earlier day, so a process can keep every day that it is asked for.
FIRST_DAY = date(2024, 1, 1)
_PACK = tuple(card for card in CLASSIC_PACK if card != HELD)


@cache
def puzzles_of(day: date) -> tuple[Puzzle, ...]:
    return tuple(_first_that_will_do(day, size) for size in SIZES)


def puzzle_of(day: date, size: int) -> Puzzle:
    return puzzles_of(day)[SIZES.index(size)]


def _first_that_will_do(day: date, size: int) -> Puzzle:
    seed = sha256(f"trash-daily:{day.isoformat()}:{size}".encode()).hexdigest()
    deals = (Puzzle(shuffle(_PACK, seed, number)[:size]) for number in count())
    return next(puzzle for puzzle in deals if 0 < puzzle.chance <= MOST_BY_LUCK[size])
