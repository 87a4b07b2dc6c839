"""First taps, added up by child and number, for a period and for the one before it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q

from games.periods import start_of, week_of

from .figures import Figure, Taps, compared, together
from .learners import Learner, taps_of

MOST_WEEKS = 52


class Period(NamedTuple):
    last_day: date
    days: int | None  # None reaches back to the first tap

    @property
    def first_day(self) -> date | None:
        return self.last_day - timedelta(days=self.days - 1) if self.days else None


class Row(NamedTuple):
    learner: Learner
    taps: Taps
    figures: list[Figure]  # one for each number, then one for them all
    earlier_level: str  # only if most of their tries in the period before were at another level


class Report(NamedTuple):
    period: Period
    rows: list[Row]

    @property
    def has_tries(self) -> bool:
        return any(row.figures[-1].now.tries for row in self.rows)

    def everyone(self) -> list[Figure]:
        return [together(column) for column in zip(*(r.figures for r in self.rows), strict=True)]


def report_on(learners: Sequence[Learner], period: Period) -> Report:
    """In one query, which leaves the adding up to the database."""
    taps, is_now = taps_of(learners), None
    if period.days and (first_day := period.first_day):
        taps = taps.filter(made_at__gte=start_of(first_day - timedelta(days=period.days)))
        is_now = Q(made_at__gte=start_of(first_day))
    counts = taps.values_list("user", "level", "number", "tapped").annotate(
        in_both=Count("pk"), in_period=Count("pk", filter=is_now)
    )
    now: defaultdict[int, Taps] = defaultdict(Taps)
    before: defaultdict[int, Taps] = defaultdict(Taps)
    for user_id, level, number, tapped, in_both, in_period in counts:
        now[user_id].add(level, number, tapped, in_period)
        before[user_id].add(level, number, tapped, in_both - in_period)
    return Report(
        period, [_row(each, now[each.user_id], before[each.user_id]) for each in learners]
    )


def weeks_of(learner: Learner, today: date) -> list[tuple[date, Taps]]:
    """The weeks of the last year in which they counted, by their Mondays, the latest first."""
    since = week_of(start_of(today)) - timedelta(weeks=MOST_WEEKS - 1)
    taps = taps_of([learner]).filter(made_at__gte=start_of(since))
    weeks: defaultdict[date, Taps] = defaultdict(Taps)
    for made_at, level, number, tapped in taps.values_list("made_at", "level", "number", "tapped"):
        weeks[week_of(made_at)].add(level, number, tapped)
    return [(monday, weeks[monday]) for monday in sorted(weeks, reverse=True)]


def _row(learner: Learner, now: Taps, before: Taps) -> Row:
    figures = list(map(compared, now.shares(), before.shares()))
    has_moved = figures[-1].change and before.main_level != now.main_level
    return Row(learner, now, figures, before.main_level if has_moved else "")
