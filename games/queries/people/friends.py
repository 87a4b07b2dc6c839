"""The people whom someone has played privately, and the score with each. It is the ledger's."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from games.accounts.models import User
from games.models import Kind, Membership, Opponents, Result, Seat
from games.models.game import among_friends
from games.models.results import WINS
from games.statements import WrittenOnce

from .acquaintance import kept_apart_from, within_reach_of
from .household import household

MOST_LISTED = 200


class Score(NamedTuple):
    """Games that each has won with the other at the table."""

    mine: int = 0
    theirs: int = 0


class Friend(NamedTuple):
    user: User
    score: Score


def score_between(one: int, other: int) -> Score:
    rows = _tallies(_private_results(one).filter(game__results__player=other))
    return _scores(rows).get(other, Score())


def friends_of(user: User, most: int = MOST_LISTED) -> list[Friend]:
    """The latest first, and then their household. A child gets their clubs' members too."""
    scores = _scores(_tallies_with_the_living.rows(user.pk))
    ids = [*scores, *household(user.household_id).values_list("pk", flat=True)]
    if user.is_child:
        fellows = Membership.objects.filter(club__memberships__user=user).order_by("pk")
        ids += fellows.values_list("user", flat=True)[:most]
    left_out = kept_apart_from(user) | {user.pk}
    ids = [pk for pk in dict.fromkeys(ids) if pk not in left_out][:most]
    users = User.objects.filter(within_reach_of(user), is_active=True).in_bulk(ids) if ids else {}
    return [Friend(users[pk], scores.get(pk, Score())) for pk in ids if pk in users]


def challengers_of(head: User) -> list[User]:
    """Who has challenged anyone of this household lately, and so may need blocking."""
    own = household(head.pk).values("pk")
    asked = Seat.objects.filter(user__in=own, place=None, game__kind=Kind.INVITED).values("game")
    seats = Seat.objects.filter(among_friends("game"), game__in=asked).values("user")
    people = User.objects.filter(within_reach_of(head), pk__in=seats, is_active=True)
    people = people.exclude(pk__in=own)
    return list(people.order_by("pk")[:MOST_LISTED])


def _private_results(player: int) -> QuerySet[Result]:
    return Result.objects.filter(
        among_friends("game"), player=player, opponents=Opponents.PEOPLE, is_void=False
    )


@WrittenOnce
def _tallies_with_the_living(player: int) -> QuerySet[Result, Any]:
    return _tallies(_private_results(player).filter(game__results__user__isnull=False))


def _tallies(results: QuerySet[Result]) -> QuerySet[Result, Any]:
    """By the other player, the latest first."""
    return (
        results.values_list("game__results__player")
        .annotate(
            mine=Count("pk", filter=WINS),
            theirs=Count("pk", filter=Q(game__results__won=True, cut_short=False)),
            latest=Max("pk"),
        )
        .order_by("-latest")
    )[: 2 * MOST_LISTED]


def _scores(tallies: Iterable[tuple[int, ...]]) -> dict[int, Score]:
    return {player: Score(mine, theirs) for player, mine, theirs, _ in tallies}
