"""Who knows whom. It decides who sees a typed name, and who may challenge."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.accounts.models import User
from games.models import Block, Game, Membership, Seat
from games.models.game import among_friends
from games.statements import WrittenOnce


def known_to(reader: User | None, people: Collection[int]) -> set[int]:
    """Those of `people` who share a household, a club or a private game with the reader."""
    if reader is None or not people:
        return set()
    in_household = Q(pk=reader.household_id) | Q(guardian=reader.household_id)
    clubs = Membership.objects.filter(user=reader).values("club")
    in_club = Membership.objects.filter(user=OuterRef("pk"), club__in=clubs)
    own_seat = Seat.objects.filter(user=reader, game=OuterRef("game"))
    played = Seat.objects.filter(
        among_friends("game"), Exists(own_seat), user=OuterRef("pk"), game__started_at__isnull=False
    )
    known = User.objects.filter(in_household | Exists(in_club) | Exists(played), pk__in=people)
    return set(known.filter(within_reach_of(reader)).values_list("pk", flat=True))


def within_reach_of(reader: User) -> Q:
    """For users. An old game links nobody to a pupil once they have left the pupil's club."""
    if reader.is_pupil:
        return Q(pk__in=Membership.objects.filter(club=reader.classroom_id).values("user"))
    clubs = Membership.objects.filter(user=reader).values("club")
    return Q(classroom=None) | Q(classroom__in=clubs)


def seat_names(reader: User | None, games: Iterable[Game]) -> dict[int, str]:
    """By seat id, for lists and histories. Each game's seats and their users must be prefetched."""
    tables = [(game, list(game.seats.all())) for game in games]
    seats = [seat for _, seats in tables for seat in seats]
    known = known_to(reader, {seat.user.pk for seat in seats if seat.user and seat.user.nickname})
    names = {}
    for game, seats in tables:
        is_seated = reader is not None and any(seat.is_moved_by(reader) for seat in seats)
        for seat in seats:
            names[seat.pk] = _name(seat, known, is_at_table=is_seated and game.is_among_friends)
    return names


def kept_apart_from(user: User) -> set[int]:
    """Everyone on the other side of a block, whichever side made it."""
    return set(_kept_apart.column(user.pk, user.household_id))


@WrittenOnce
def _kept_apart(user_id: int, household_id: int) -> QuerySet[User, Any]:
    blocked = Block.objects.filter(Q(user=user_id) | Q(user=household_id)).values("blocked")
    blocking = Block.objects.filter(Q(blocked=user_id) | Q(blocked=household_id)).values("user")
    return User.objects.filter(
        Q(pk__in=blocked) | Q(guardian__in=blocked) | Q(pk__in=blocking) | Q(guardian__in=blocking)
    ).values_list("pk")


def _name(seat: Seat, known: Collection[int], *, is_at_table: bool) -> str:
    if seat.user is None or seat.is_banned:
        return seat.shown_public_name
    if is_at_table and seat.nickname and seat.nickname_travels:
        return seat.nickname
    if not seat.is_extra and (is_at_table or seat.user_id in known):
        return seat.user.familiar_name
    return seat.shown_public_name
