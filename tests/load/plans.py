"""What a part asks to have dealt, and what it gets back."""

from typing import NamedTuple

HOUR = 3600


class Plan(NamedTuple):
    people: int = 2
    bots: int = 0
    edition: str = "classic"
    length: str = "hand"
    is_rated: bool = False
    turn_seconds: int = 0
    is_public: bool = False
    ways: tuple[tuple[str, str], ...] = ()  # a style and a card set for each, who is then a child
    deal: int | None = None  # or else each table has its own

    @property
    def seats(self) -> int:
        return self.people + self.bots


class Dealt(NamedTuple):
    code: str
    cookies: list[str]  # a Cookie header for each person
    deal: int  # the same number gives the same cards in every run


# A quick match, whose moves also keep a clock and whose end also moves ratings. The clock is
# long, so that it never runs out on a table that waits for its part of the run.
DUEL = Plan(is_rated=True, turn_seconds=HOUR)
