"""A family's scores, from the ledger. A process remembers them, this week's apart from the rest,
so that a new game has only this week counted again.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from django.db.models import Case, Count, Max, OuterRef, Q, Subquery, Sum, When

from games.accounts.models import User
from games.models import Result
from games.models.results import WINS
from games.people.queries.scores import Pairing, Total, totals_of
from games.tools.periods import start_of, week_of

MOST_BITS = 62  # of a database's integer. No family is near it


class Scores(NamedTuple):
    totals: list[Total]
    pairings: list[Pairing]  # those of whom one has beaten the other, the most wins first
    weeks_wins: Counter[int]  # by user id, in games with another of them


class _Tally(NamedTuple):
    totals: dict[int, tuple[int, int]]
    beaten: Counter[tuple[int, int]]  # by winner and rival
    wins_in_company: Counter[int]


def scores_among(people: Sequence[User], now: datetime) -> Scores:
    ids, monday = tuple(one.pk for one in people), start_of(week_of(now))
    week, earlier = (
        _tally(ids, when, _stamp(ids, when))
        for when in (Q(finished_at__gte=monday), Q(finished_at__lt=monday))
    )
    totals = []
    for one in people:
        (wins, games), before = (each.totals.get(one.pk, (0, 0)) for each in (week, earlier))
        totals.append(Total(one, wins + before[0], games + before[1]))
    beaten = week.beaten + earlier.beaten
    pairs = (
        Pairing(one, other, beaten[one.pk, other.pk], beaten[other.pk, one.pk])
        for one, other in combinations(people, 2)
    )
    met = [pair for pair in pairs if pair.mine or pair.theirs]
    return Scores(totals, sorted(met, key=lambda p: -p.mine - p.theirs), week.wins_in_company)


def _stamp(ids: Sequence[int], when: Q) -> tuple[object, ...]:
    """One pass of one index. A game, a void, a merge or a deletion changes it, in any process."""
    standing = Result.objects.filter(when, player__in=ids, is_void=False)
    return tuple(standing.aggregate(Sum("game"), Sum("player"), Max("finished_at")).values())


@lru_cache(maxsize=512)
def _tally(ids: tuple[int, ...], when: Q, stamp: tuple[object, ...]) -> _Tally:
    """Each win is grouped by who of them was at the table, as one bit each. So it reads two
    indexes once, however many pairs there are."""
    bit = {pk: 1 << place for place, pk in enumerate(ids[:MOST_BITS])}
    bits = Sum(Case(*(When(player=pk, then=value) for pk, value in bit.items())))
    at_table = Result.objects.filter(game=OuterRef("game")).values("game").annotate(bits=bits)
    won = Result.objects.filter(WINS, when, player__in=bit)
    rows = won.annotate(company=Subquery(at_table.values("bits"))).values_list("player", "company")
    tally = _Tally(totals_of(ids, when), Counter(), Counter())
    for winner, company, count in rows.annotate(times=Count("*")):
        rivals = [pk for pk, value in bit.items() if int(company) & value and pk != winner]
        tally.beaten.update({(winner, rival): count for rival in rivals})
        if rivals:
            tally.wins_in_company[winner] += count
    return tally
