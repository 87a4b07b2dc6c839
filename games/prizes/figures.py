"""What stickers go by, read from what is stored. Each is a best ever, so absence lowers none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime

from django.db.models import Count, F, Min, Q

from games.accounts.models import User, in_households
from games.counting.queries.next_steps import has_ever_been_ready
from games.models import Membership, Opponents, Result
from games.puzzles.queries import diary_of
from games.results.records import bests_of, played_by
from games.rules.highlights import Feat
from games.trail.queries import progress_of
from games.trail.steps import LANDS

from .catalogue import QUICK_TURNS, STICKERS, Source

Figures = Mapping[str, int]


def _games(user: User) -> Figures:
    """Each feat is counted under its own name."""
    counts: Counter[str] = Counter()
    for feats, won, games in played_by(user.pk).values_list("feats", "won").annotate(n=Count("*")):
        counts.update({str(feat.name): games for feat in Feat(feats)}, wins=games * won)
    bests = bests_of(user.pk, enough_wins=STICKERS["run-6"].goal)
    is_quick = 0 < bests.turns_to_win <= QUICK_TURNS
    return defaultdict(int, **counts, **bests._asdict(), quick=is_quick)


def _company(user: User) -> Figures:
    shared = played_by(user.pk).filter(opponents=Opponents.PEOPLE).values("game")
    others = Result.objects.filter(game__in=shared).exclude(player=user.pk)
    people = others.values("player").distinct()[: STICKERS["five-friends"].goal].count()
    # Who has left a family is stored nowhere, so a sticker that has been shown stays.
    has_family = user.shown_stickers.filter(key="family").exists()
    if people and not has_family and any(families := _families(user)):
        firsts = dict(others.values_list("player").annotate(Min("pk")))
        wanted = [firsts[pk] for family in families for pk in family if pk in firsts]
        met = dict(Result.objects.filter(pk__in=wanted).values_list("player", "finished_at"))
        has_family = any(_has_met_all(family, met) for family in families)
    return {"people": people, "family": has_family}


def _families(user: User) -> list[dict[int, datetime]]:
    """The others in their household, and in each family of theirs, with when each came."""
    # A second parent came when they joined, and not when they first played.
    others = User.objects.filter(in_households([user.household_id]), co_parent_of=None)
    others = others.filter(is_active=True)
    household = dict(others.exclude(pk=user.pk).values_list("pk", "date_joined"))
    theirs = Q(club__household__isnull=False, club__memberships__user=user, user__is_active=True)
    members = Membership.objects.filter(theirs).exclude(user=user)
    families: dict[int, dict[int, datetime]] = defaultdict(dict, {user.household_id: household})
    for head, person, joined_at in members.values_list("club__household", "user", "joined_at"):
        families[head].setdefault(person, joined_at)
    return list(families.values())


def _has_met_all(family: Mapping[int, datetime], met: Mapping[int, datetime]) -> bool:
    """At any time, so that a newcomer to the family takes no sticker away."""
    moments = (max(came, met[person]) for person, came in family.items() if person in met)
    return any(
        all(person in met and met[person] <= then for person in family if family[person] <= then)
        for then in moments
    )


def _counting(user: User) -> Figures:
    right = user.first_taps.filter(tapped=F("number"))[: STICKERS["counting"].goal].count()
    return {"right": right, "mastered": bool(right) and has_ever_been_ready(user.pk)}


def _trail(user: User) -> Figures:
    progress = progress_of(user)
    rungs = {f"rung {rung}": progress.has_won(rung) for rung in range(1, len(LANDS) + 1)}
    return {"steps": len(progress.stars), "stars": progress.total, **rungs}


def _puzzles(user: User) -> Figures:
    results = user.puzzle_results
    days = dict(results.values_list("day").annotate(Count("size")))
    # Filling in the calendar counts too, so nobody has to come back on time.
    run = _longest_run(days)
    if 0 < run < STICKERS["month"].goal:  # or else the whole diary would be read for nothing
        diary = diary_of(user)
        played_on = (solve.solved_on for solve in diary.solves.values())
        run = max(run, _longest_run(played_on), diary.best_streak)
    return {"solves": sum(days.values()), "in a day": max(days.values(), default=0), "days": run}


def _longest_run(days: Iterable[date]) -> int:
    """
    >>> _longest_run(date(2026, 1, day) for day in (9, 1, 2, 2, 7, 8))
    3
    """
    runs: dict[int, int] = {}
    for day in sorted(map(date.toordinal, days)):
        runs[day] = runs.get(day - 1, 0) + 1
    return max(runs.values(), default=0)


READERS: dict[Source, Callable[[User], Figures]] = {
    Source.GAMES: _games,
    Source.COMPANY: _company,
    Source.COUNTING: _counting,
    Source.TRAIL: _trail,
    Source.PUZZLES: _puzzles,
}
