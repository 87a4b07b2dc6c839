"""First taps, added up by child and spot, for a period and for the one before it.

Sets are added together only where their spots are the same, as those of dots and of sums are.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Case, Count, F, Q, When

from games.card_sets.catalogue import SETS, CardSet
from games.tools.periods import start_of, week_of

from .figures import Figure, Share, Taps, compared, together
from .learners import Learner, taps_of

MOST_WEEKS = 52
TERM_WEEKS = 12
Spots = tuple[object, ...]
_ORDER = {cards.values: place for place, cards in reversed(list(enumerate(SETS.values())))}


class Period(NamedTuple):
    last_day: date
    days: int | None  # None reaches back to the first tap

    @property
    def first_day(self) -> date | None:
        return self.last_day - timedelta(days=self.days - 1) if self.days else None


class Row(NamedTuple):
    learner: Learner
    cards: CardSet  # their own now, unless that has other spots
    taps: Taps
    figures: list[Figure]  # one for each spot, then one for them all
    has_moved: bool  # most of their tries in the period before were at another set, or other help


class Grid(NamedTuple):
    """The rows that have the same spots."""

    labels: tuple[str, ...]
    rows: list[Row]

    def everyone(self) -> list[Figure]:
        return [together(column) for column in zip(*(r.figures for r in self.rows), strict=True)]


class Report(NamedTuple):
    period: Period
    rows: list[Row]

    @property
    def has_tries(self) -> bool:
        return any(row.figures[-1].now.tries for row in self.rows)

    def grids(self) -> list[Grid]:
        found = defaultdict(list)
        for row in self.rows:
            found[row.cards.values].append(row)
        return [Grid(found[key][0].cards.labels, found[key]) for key in sorted(found, key=_ease)]


def _ease(spots: Spots) -> int:
    return _ORDER.get(spots, len(SETS))


def report_on(learners: Sequence[Learner], period: Period, *, by_spots: bool = False) -> Report:
    """A row for each child, or one for each kind of spots that they have tried or are on now."""
    taps, is_now = taps_of(learners), None
    if period.days and (first_day := period.first_day):
        taps = taps.filter(made_at__gte=start_of(first_day - timedelta(days=period.days)))
        is_now = Q(made_at__gte=start_of(first_day))
    counts = taps.values_list("user", "card_set", "level", "number", "face", "tapped").annotate(
        in_both=Count("pk"), in_period=Count("pk", filter=is_now)
    )
    by_id = {each.user_id: each for each in learners}
    found: dict[int, defaultdict[Spots, tuple[Taps, Taps]]] = {
        pk: defaultdict(lambda: (Taps(), Taps())) for pk in by_id
    }
    for user_id, key, level, number, face, tapped, in_both, in_period in counts:
        cards = by_id[user_id].set_called(key)
        now, before = found[user_id][cards.values if by_spots else ()]
        now.add(cards, level, number, face, tapped, in_period)
        before.add(cards, level, number, face, tapped, in_both - in_period)
    rows = []
    for each in learners:
        theirs, own = found[each.user_id], each.cards.values if by_spots else ()
        rows.append(_row(each, each.cards, *theirs[own]))
        others = (pair for spots, pair in theirs.items() if spots != own and pair[0].by_level)
        rows += [_row(each, now.main_level[0], now, before) for now, before in others]
    return Report(period, rows)


def _row(learner: Learner, cards: CardSet, now: Taps, before: Taps) -> Row:
    figures = list(map(compared, now.shares(), before.shares()))
    has_moved = bool(figures[-1].change) and before.main_level != now.main_level
    return Row(learner, cards, now, figures, has_moved)


def weeks_of(learner: Learner, today: date) -> list[list[tuple[date, Taps]]]:
    """For each kind of spots, the last year's weeks with tries, by their Mondays. Latest first."""
    since = week_of(start_of(today)) - timedelta(weeks=MOST_WEEKS - 1)
    taps = taps_of([learner]).filter(made_at__gte=start_of(since)).order_by("-made_at")
    found: defaultdict[Spots, defaultdict[date, Taps]] = defaultdict(lambda: defaultdict(Taps))
    fields = "made_at", "card_set", "level", "number", "face", "tapped"
    for made_at, key, *tap in taps.values_list(*fields):
        cards = learner.set_called(key)
        found[cards.values][week_of(made_at)].add(cards, *tap)
    return [list(weeks.items()) for weeks in found.values()]


class TermWeek(NamedTuple):
    share: Share = Share()
    card_set: str = ""  # that most of its tries were at


def terms_of(learners: Sequence[Learner], today: date) -> dict[int, list[TermWeek]]:
    """Each child's last weeks, this one last."""
    monday = week_of(start_of(today))
    starts = [start_of(monday - timedelta(weeks=ago)) for ago in range(TERM_WEEKS)]
    week = Case(*(When(made_at__gte=start, then=ago) for ago, start in enumerate(starts)))
    taps = taps_of(learners).filter(made_at__gte=starts[-1]).annotate(ago=week)
    counts = taps.values_list("user", "ago", "card_set").annotate(
        right=Count("pk", filter=Q(tapped=F("number"))), tries=Count("pk")
    )
    terms = {each.user_id: [TermWeek()] * TERM_WEEKS for each in learners}
    for user_id, ago, key, right, tries in sorted(counts, key=lambda row: (row[-1], row[2])):
        so_far = terms[user_id][-1 - ago].share
        terms[user_id][-1 - ago] = TermWeek(Share(so_far.right + right, so_far.tries + tries), key)
    return terms
