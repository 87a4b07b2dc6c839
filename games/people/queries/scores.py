"""Scores, straight from the ledger, so head starts and shared screens count."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet

from games.accounts.models import User
from games.models import Excluded, Membership, Result, Seat
from games.models.results import WINS
from games.models.tables import among_friends

from .acquaintance import kept_apart_from, within_reach_of
from .household import household


class Score(NamedTuple):
    """Between two people: the games that each has won with the other at the table."""

    mine: int = 0
    theirs: int = 0


class Total(NamedTuple):
    person: User
    wins: int = 0
    games: int = 0


class Pairing(NamedTuple):
    one: User
    other: User
    mine: int
    theirs: int


def scores_against(player: int, rivals: QuerySet[Result]) -> dict[int, Score]:
    """It has those of `rivals` whom the player has met."""
    rows = score_rows(player, rivals.filter(cut_short=False)).order_by("player")
    return {rival: Score(mine, theirs) for rival, mine, theirs in rows}


def score_rows(player: int, rivals: QuerySet[Result]) -> QuerySet[Result, Any]:
    """Every page's score between two people, as a row for each rival: who, and each one's wins."""
    shared = rivals.filter(game__results__player=player, is_void=False).exclude(player=player)
    return shared.values_list("player").annotate(
        mine=Count("pk", filter=Q(game__results__won=True, cut_short=False)),
        theirs=Count("pk", filter=WINS),
    )


def results_of(players: Collection[int], *, or_else: Q | None = None) -> QuerySet[Result]:
    """For use within one person's games. `or_else` may call the player `who`."""
    # `+ 0` makes the database read a game's few results, not look up every player in each game.
    return Result.objects.alias(who=F("player") + 0).filter(Q(who__in=players) | (or_else or Q()))


def score_between(one: int, other: int, until: datetime | None = None) -> Score:
    theirs = results_of([other]).filter(finished_at__lte=until) if until else results_of([other])
    return scores_against(one, theirs).get(other, Score())


def scores_of(people: Sequence[User]) -> list[Total]:
    figures = totals_of([one.pk for one in people], Q())
    return [Total(person, *figures.get(person.pk, ())) for person in people]


def totals_of(players: Collection[int], when: Q) -> dict[int, tuple[int, int]]:
    """Wins, and games that someone won, against anyone. Losing on the trail costs nothing."""
    winner = Seat.objects.filter(game=OuterRef("game"), place=1, left_at=None)
    is_loss = Q(Exists(winner)) & ~Q(excluded=Excluded.TRAIL)
    results = Result.objects.filter(
        WINS | is_loss, when, player__in=players, is_void=False, cut_short=False
    )
    totals = results.values_list("player").annotate(
        wins=Count("pk", filter=WINS), games=Count("pk")
    )
    return {player: (wins, games) for player, wins, games in totals}


def pairings_of(person: User, people: Sequence[User]) -> list[Pairing]:
    """The most wins between them first."""
    scores = scores_against(person.pk, results_of([one.pk for one in people]))
    found = [Pairing(person, one, *scores[one.pk]) for one in people if one.pk in scores]
    return sorted(found, key=lambda pairing: -pairing.mine - pairing.theirs)


# The people whom someone has played privately, and the score with each.


MOST_LISTED = 200


class Friend(NamedTuple):
    user: User
    score: Score


def friends_of(user: User, most: int = MOST_LISTED) -> list[Friend]:
    """The latest first, and then their family. A child gets their clubs' members too."""
    scores = {pk: Score(mine, theirs) for pk, mine, theirs, _ in _scores_with_friends(user.pk)}
    ids = [*scores, *household(user.household_id).values_list("pk", flat=True)]
    fellows = Membership.objects.filter(club__memberships__user=user).order_by("pk")
    if not user.is_child:
        fellows = fellows.exclude(club__household=None)
    ids += fellows.values_list("user", flat=True)[:most]
    left_out = kept_apart_from(user) | {user.pk}
    ids = [pk for pk in dict.fromkeys(ids) if pk not in left_out][:most]
    listed = User.objects.filter(pk__in=ids, is_active=True) if ids else ()
    users = {one.pk: one for one in within_reach_of(user, listed)}
    return [Friend(users[pk], scores.get(pk, Score())) for pk in ids if pk in users]


def _scores_with_friends(player: int) -> QuerySet[Result, Any]:
    """Those who have not been deleted, by their latest private game, in one pass of the ledger."""
    living = Result.objects.filter(user__isnull=False)
    rows = score_rows(player, living).annotate(latest=Max("pk", filter=among_friends("game")))
    return rows.filter(latest__isnull=False).order_by("-latest")[: 2 * MOST_LISTED]
