"""One layout to clear in one turn."""

from fractions import Fraction
from functools import cached_property

from games.rules import Card

from .solver import Position, Solver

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
