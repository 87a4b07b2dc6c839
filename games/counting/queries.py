"""The figures of the counting report."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import COUNTING_LEVELS, User
from games.clubs.queries import memberships_of, names_in_club
from games.models import Club, FirstTap
from games.tools.errors import Refused
from games.tools.periods import start_of, week_of
from games.words.sorting import alphabetical

# What a count of first taps can be said to show, and when it is too small to say anything.


NUMBERS = range(1, 11)
ENOUGH_TRIES = 5
# A class's grid makes over 300 comparisons, so the usual 1 in 20 would strew it with false arrows.
CHANCE = 0.01
MIX_UP_TIMES = 2
MIX_UP_SHARE = 0.25


class Share(NamedTuple):
    right: int = 0
    tries: int = 0

    @property
    def percent(self) -> int | None:
        """None for too few tries. 0 and 100 are never the result of rounding."""
        if self.tries < ENOUGH_TRIES:
            return None
        rounded = (200 * self.right + self.tries) // (2 * self.tries)
        return min(max(rounded, 1), 99) if 0 < self.right < self.tries else rounded


class Change(StrEnum):
    UNKNOWN = ""  # one of the two periods has too few tries
    UNCLEAR = "unclear"
    UP = "up"
    DOWN = "down"


class Figure(NamedTuple):
    now: Share
    before: Share = Share()
    change: Change = Change.UNKNOWN


class MixUp(NamedTuple):
    number: int
    tapped: int
    times: int
    tries: int


@dataclass
class Taps:
    """One child's first taps over some days."""

    by_number: dict[int, Counter[int]] = field(
        default_factory=lambda: {number: Counter() for number in NUMBERS}
    )
    by_level: Counter[str] = field(default_factory=Counter)

    def add(self, level: str, number: int, tapped: int, times: int = 1) -> None:
        if times and number in NUMBERS:
            self.by_number[number][tapped] += times
            self.by_level[level] += times

    @property
    def main_level(self) -> str:
        return max(sorted(self.by_level), key=self.by_level.__getitem__, default="")

    def shares(self) -> list[Share]:
        """One for each number, then one for them all."""
        each = [Share(taps[number], taps.total()) for number, taps in self.by_number.items()]
        return [*each, pooled(each)]

    def mix_ups(self) -> list[MixUp]:
        """The wrong taps that look like habits, the most frequent first."""
        habits = [
            MixUp(number, tapped, times, taps.total())
            for number, taps in self.by_number.items()
            for tapped, times in taps.items()
            if tapped != number and times >= max(MIX_UP_TIMES, MIX_UP_SHARE * taps.total())
        ]
        return sorted(habits, key=lambda habit: (-habit.times, habit.tries, habit))


def pooled(shares: Sequence[Share]) -> Share:
    return Share(sum(share.right for share in shares), sum(share.tries for share in shares))


def compared(now: Share, before: Share) -> Figure:
    if now.percent is None or before.percent is None:
        return Figure(now, before)
    if now.percent == before.percent or chance_of(now, before) >= CHANCE:
        return Figure(now, before, Change.UNCLEAR)
    return Figure(now, before, Change.UP if now.percent > before.percent else Change.DOWN)


def together(figures: Sequence[Figure]) -> Figure:
    """Several children's. It is no change if all that differs is who played the most."""
    whole = compared(
        pooled([each.now for each in figures]), pooled([each.before for each in figures])
    )
    if whole.change in (Change.UP, Change.DOWN) and whole.change != _within_children(figures):
        return whole._replace(change=Change.UNCLEAR)
    return whole


def chance_of(now: Share, before: Share) -> float:
    """Fisher's exact test: twice the chance of a gap at least this wide in this direction."""
    if now.right * before.tries < before.right * now.tries:
        now, before = before, now
    right, tries = pooled([now, before])
    all_ways = _log_ways(tries, now.tries)
    tail = 0.0
    for count in range(now.right, min(right, now.tries) + 1):
        ways = _log_ways(right, count) + _log_ways(tries - right, now.tries - count)
        tail += (term := math.exp(ways - all_ways))
        if term <= tail * 1e-9:
            break
    return min(1.0, 2 * tail)


def _log_ways(among: int, chosen: int) -> float:
    return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)


def _within_children(figures: Iterable[Figure]) -> Change:
    """The Cochran-Mantel-Haenszel test, which compares each child only with themselves."""
    gain = variance = 0.0
    for now, before, _change in figures:
        if now.tries and before.tries:
            right, tries = pooled([now, before])
            gain += now.right - now.tries * right / tries
            variance += now.tries * before.tries * right * (tries - right) / tries**2 / (tries - 1)
    if not variance or math.erfc((abs(gain) - 0.5) / math.sqrt(2 * variance)) >= CHANCE:
        return Change.UNCLEAR
    return Change.UP if gain > 0 else Change.DOWN


# Whom a counting report is about, and which of their taps its reader may see.


class NoSuchLearner(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("That child is not in this report."))


class Learner(NamedTuple):
    user_id: int
    name: str
    face: str
    style: str  # how they are set to play now
    only_in_club: int | None  # a family's child shows a club nothing of their play elsewhere


def learners_of_club(club: Club) -> list[Learner]:
    memberships = memberships_of(club)
    names = names_in_club([membership.user for membership in memberships])
    learners = [
        Learner(
            child.pk,
            names[child.pk],
            child.badge_face,
            membership.style or child.style,
            None if child.classroom_id == club.pk else club.pk,
        )
        for membership in memberships
        if (child := membership.user).is_child
    ]
    return _by_name(learners)


def learners_of_household(guardian: User | None) -> list[Learner]:
    children = list(guardian.own_children) if guardian else []
    names = names_in_club(children)
    return _by_name([Learner(c.pk, names[c.pk], c.face, c.style, None) for c in children])


def has_child_who_counts(guardian: User) -> bool:
    has_counted = Exists(FirstTap.objects.filter(user=OuterRef("pk")))
    return guardian.own_children.filter(Q(style__in=COUNTING_LEVELS) | Q(has_counted)).exists()


def taps_of(learners: Sequence[Learner]) -> QuerySet[FirstTap]:
    taps = FirstTap.objects.filter(user__in=[learner.user_id for learner in learners])
    for club in {learner.only_in_club for learner in learners} - {None}:
        visitors = [learner.user_id for learner in learners if learner.only_in_club == club]
        taps = taps.filter(~Q(user__in=visitors) | Q(club=club))
    return taps


def _by_name(learners: list[Learner]) -> list[Learner]:
    return sorted(learners, key=lambda learner: alphabetical(learner.name))


# First taps, added up by child and number, for a period and for the one before it.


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
