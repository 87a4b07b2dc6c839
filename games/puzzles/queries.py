"""The puzzles that one person has solved, which day it is for them, and their streaks."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from games.accounts.models import User
from games.models import PuzzleResult

from .deals import SIZES, puzzle_of
from .sitting import Saved, Sitting, stars_for

DAY = timedelta(days=1)
TIME_TO_FINISH = timedelta(hours=1)  # after midnight, for a puzzle that was already open
DATE_LINE = 12 * 60  # a clock that goes forward by this many minutes skips most of a day


class Clock(NamedTuple):
    """A moment, where a player is."""

    at: datetime
    utc_offset: int | None  # in minutes. With none, they are taken to be where the site is

    @property
    def day(self) -> date:
        if self.utc_offset is None:
            return timezone.localdate(self.at)
        return (self.at.astimezone(UTC) + timedelta(minutes=self.utc_offset)).date()


class Solve(NamedTuple):
    solved_on: date
    hints: int
    undos: int
    moves: str
    solved_at: datetime | None
    utc_offset: int | None

    @property
    def stars(self) -> int:
        return stars_for(self.hints, self.undos)

    @property
    def clock(self) -> Clock | None:
        return Clock(self.solved_at, self.utc_offset) if self.solved_at else None


class Diary(NamedTuple):
    now: Clock
    solves: dict[tuple[date, int], Solve]  # by day and size

    @property
    def today(self) -> date:
        return self.now.day

    @property
    def last_offset(self) -> int | None:
        """Where they last solved a puzzle for the first time."""
        clocks = [solve.clock for solve in self.solves.values() if solve.clock]
        return max(clocks, key=lambda clock: clock.at).utc_offset if clocks else None

    @property
    def current_days(self) -> set[date]:
        """Today, here and where they last played: they may travel, or have two devices."""
        offset = self.last_offset
        return {self.today, self.today if offset is None else Clock(self.now.at, offset).day}

    def has_only_just_ended(self, day: date) -> bool:
        return self.now._replace(at=self.now.at - TIME_TO_FINISH).day == day

    def of_day(self, day: date) -> dict[int, Solve | None]:
        return {size: self.solves.get((day, size)) for size in SIZES}

    def unsolved(self, day: date) -> list[int]:
        return [size for size in SIZES if (day, size) not in self.solves]

    def days_on_time(self) -> set[date]:
        """Those with a puzzle that was solved on the day itself. Only they make a streak."""
        return {day for (day, _), solve in self.solves.items() if solve.solved_on == day}

    def day_after_solving(self, day: date) -> date:
        """Whose puzzle comes next. An old day's never stands in the way of the streak."""
        return day if self.unsolved(day) and self.today in self.days_on_time() else self.today

    @property
    def streak(self) -> int:
        """It stands until a whole day has passed without a solve."""
        runs = self._runs()
        last = max(runs, default=None)
        return runs[last] if last and self._stands(last, self.today, self.now) else 0

    @property
    def best_streak(self) -> int:
        return max(self._runs().values(), default=0)

    def _runs(self) -> dict[date, int]:
        runs: dict[date, int] = {}
        last = None
        for day in sorted(self.days_on_time()):
            goes_on = last and (
                day - last <= DAY
                or any(self._stands(last, day, solve.clock) for solve in self._on_time(day))
            )
            runs[day] = runs[last] + 1 if last and goes_on else 1
            last = day
        return runs

    def _on_time(self, day: date) -> list[Solve]:
        return [solve for solve in self.of_day(day).values() if solve and solve.solved_on == day]

    def _stands(self, last: date, day: date, clock: Clock | None) -> bool:
        """Whether a streak that reached `last` stands on `day`. A change of zone misses no day."""
        if day - last <= DAY:
            return True
        if clock is None or clock.utc_offset is None:
            return False
        return any(
            Clock(clock.at, solve.utc_offset).day - last <= DAY
            or (day - last == 2 * DAY and clock.utc_offset - solve.utc_offset >= DATE_LINE)
            for solve in self._on_time(last)
            if solve.utc_offset is not None
        )


def diary_of(user: User | None, utc_offset: int | None = None) -> Diary:
    """One query, and none for a visitor. With no offset, they are where they last played."""
    rows = user.puzzle_results.values_list("day", "size", *Solve._fields) if user else ()
    solves = {(day, size): Solve(*solve) for day, size, *solve in rows}
    diary = Diary(Clock(timezone.now(), utc_offset), solves)
    if utc_offset is None:
        return diary._replace(now=diary.now._replace(utc_offset=diary.last_offset))
    return diary


def sittings_of(user: User, day: date) -> dict[int, Sitting]:
    """By size."""
    rows = user.puzzle_sittings.filter(day=day).values_list("size", *Saved._fields)
    return {size: Saved(*saved).sitting(puzzle_of(day, size)) for size, *saved in rows}


def stars_by_user(users: QuerySet[User]) -> dict[int, int]:
    solves = PuzzleResult.objects.filter(user__in=users).values_list("user", "hints", "undos")
    stars: Counter[int] = Counter()
    for user_id, hints, undos, count in solves.annotate(Count("pk")).iterator():
        stars[user_id] += count * stars_for(hints, undos)
    return stars
