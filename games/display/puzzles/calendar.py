"""One month of puzzles."""

from calendar import Calendar
from datetime import date, timedelta
from typing import Any, NamedTuple

from games.puzzles import FIRST_DAY, SIZES
from games.queries.puzzles.diary import DAY, Diary


class Square(NamedTuple):
    day: date
    solved: list[bool]  # by size
    is_on_time: bool

    @property
    def done(self) -> int:
        return sum(self.solved)


def month_context(diary: Diary, first: date) -> dict[str, Any]:
    on_time = diary.days_on_time()

    def square(day: date) -> Square | None:
        if day.month != first.month:
            return None
        return Square(day, [(day, size) in diary.solves for size in SIZES], day in on_time)

    weeks = Calendar().monthdatescalendar(first.year, first.month)
    following = (first + timedelta(days=31)).replace(day=1)
    return {
        "month": first,
        "weekdays": weeks[0],
        "weeks": [[square(day) for day in week] for week in weeks],
        "earlier": first - DAY if first > FIRST_DAY else None,
        "later": following if following <= diary.today else None,
        "today": diary.today,
        "streak": diary.streak,
        "best_streak": diary.best_streak,
        "total": len(diary.solves),
    }
