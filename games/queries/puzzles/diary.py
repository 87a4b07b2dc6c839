"""The puzzles that one person has solved, and the streaks that they make."""

from datetime import date, timedelta
from typing import NamedTuple

from games.accounts.models import User
from games.puzzles import SIZES

DAY = timedelta(days=1)


class Solve(NamedTuple):
    solved_on: date
    hints: int
    undos: int
    moves: str

    @property
    def stars(self) -> int:
        return 1 if self.hints else 2 if self.undos else 3


class Diary(NamedTuple):
    today: date  # by their own calendar
    solves: dict[tuple[date, int], Solve]  # by day and size

    def of_day(self, day: date) -> dict[int, Solve | None]:
        return {size: self.solves.get((day, size)) for size in SIZES}

    def unsolved(self, day: date) -> list[int]:
        return [size for size in SIZES if (day, size) not in self.solves]

    def days_on_time(self) -> set[date]:
        """Those with a puzzle that was solved on the day itself. Only they make a streak."""
        return {day for (day, _), solve in self.solves.items() if solve.solved_on == day}

    @property
    def streak(self) -> int:
        """It stands until today is over."""
        runs = self._runs()
        return runs.get(self.today) or runs.get(self.today - DAY, 0)

    @property
    def best_streak(self) -> int:
        return max(self._runs().values(), default=0)

    def _runs(self) -> dict[date, int]:
        runs: dict[date, int] = {}
        for day in sorted(self.days_on_time()):
            runs[day] = runs.get(day - DAY, 0) + 1
        return runs


def diary_of(user: User | None, today: date) -> Diary:
    """One query, and none for a visitor."""
    if user is None:
        return Diary(today, {})
    rows = user.puzzle_results.values_list("day", "size", *Solve._fields)
    return Diary(today, {(day, size): Solve(*solve) for day, size, *solve in rows})
