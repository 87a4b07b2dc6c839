"""A date in, three puzzles out, on the rules and the standard library alone."""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from functools import cache, cached_property
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from games.rules import Card, PublicView
from games.rules.cards import CLASSIC_PACK, NUMBERS, shuffle

# Every way to play out one chain, counted exactly.
#
# It knows a chain's rules itself, because the engine would take too long over a day's thousands of
# positions. A test holds the two equal.


WILD_RANK = "J"
WILD, DEAD = 0, -1  # any other card is its spot


class Position(NamedTuple):
    face_down: frozenset[int]
    wilds: frozenset[int]  # the spots that hold one
    held: int

    @classmethod
    def at_start(cls, size: int) -> "Position":
        return cls(frozenset(range(1, size + 1)), frozenset(), WILD)

    @classmethod
    def of(cls, view: PublicView) -> "Position":
        spots = dict(enumerate(view.layouts[0], 1))
        return cls(
            frozenset(spot for spot, card in spots.items() if card is None),
            frozenset(spot for spot, card in spots.items() if card and _value(card) == WILD),
            _value(view.held) if view.held else DEAD,
        )


class Solver:
    def __init__(self, layout: Sequence[Card]) -> None:
        self._hidden = dict(enumerate(map(_value, layout), 1))
        self._chances: dict[Position, Fraction] = {}

    def has_enough_live_cards(self) -> bool:
        """A quick test that most deals fail: every card but the last must be played."""
        values = list(self._hidden.values())
        return len(self._hidden.keys() & values) + values.count(WILD) >= len(values) - 1

    def chance(self, position: Position) -> Fraction:
        """That the layout is filled, if each wild goes on a face-down spot drawn by lot."""
        if not position.face_down:
            return Fraction(1)
        if position not in self._chances:
            chances = [self.chance(after) for _, after in self._steps(position)]
            self._chances[position] = Fraction(sum(chances), len(chances) or 1)
        return self._chances[position]

    def solution(self, position: Position) -> list[int]:
        """The spots to fill in turn, the lowest wherever there is a choice. Empty if none works."""
        for spot, after in self._steps(position):
            if self.chance(after):
                return [spot, *self.solution(after)]
        return []

    def _steps(self, position: Position) -> Iterator[tuple[int, Position]]:
        face_down, wilds, held = position
        if held == WILD:
            for spot in sorted(face_down):
                yield spot, Position(face_down - {spot}, wilds | {spot}, self._hidden[spot])
        elif held in face_down:
            yield held, Position(face_down - {held}, wilds, self._hidden[held])
        elif held in wilds and face_down:
            yield held, Position(face_down, wilds - {held}, WILD)


def _value(card: Card) -> int:
    return WILD if card.startswith(WILD_RANK) else NUMBERS.get(card, DEAD)


HELD = "JC"


class Puzzle:
    held = HELD

    def __init__(self, layout: tuple[Card, ...]) -> None:
        self.layout = layout  # what lies face down, spot 1 first
        self.size = len(layout)

    @cached_property
    def chance(self) -> Fraction:
        """That random play clears it."""
        solver = Solver(self.layout)
        if not solver.has_enough_live_cards():
            return Fraction(0)
        return solver.chance(Position.at_start(self.size))

    @cached_property
    def solution(self) -> tuple[int, ...]:
        return tuple(Solver(self.layout).solution(Position.at_start(self.size)))

    def as_json(self) -> dict[str, object]:
        moves = [f"place {spot}" for spot in self.solution]
        return {"layout": list(self.layout), "held": self.held, "solution": moves}


# The shortest way to meet all three ideas: a wild, the number that frees it, and a dead card.
PRACTICE = Puzzle(("QS", "3H", "2C"))


# A day's three puzzles. They must never change: see docs/reference/puzzles.md.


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
