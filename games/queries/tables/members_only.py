"""Pupils meet only their club: who may see a table, and who may sit at it."""

from collections.abc import Collection, Iterable, Sequence

from games.accounts.models import User
from games.models import Game, Seat
from games.models.seat import moved_by
from games.queries.clubs.members import member_ids


def may_see(game: Game, user: User | None) -> bool:
    if not (game.is_members_only or (user and user.is_pupil)):
        return True
    if user is None:
        return False
    if game.seats.filter(moved_by(user)).exists():
        return True
    people = game.seats.values_list("user", flat=True)
    members = member_ids(game.club_id)
    return may_watch(user.pk, members, people, is_members_only=game.is_members_only)


def may_watch(
    user_id: int | None,
    members: Collection[int],
    people: Iterable[int | None],
    *,
    is_members_only: bool,
) -> bool:
    """For a pupil at any table, and for anyone at a table that is for members only."""
    return user_id in members and (is_members_only or _are_all_in(members, people))


def may_sit(game: Game, seats: Sequence[Seat], user: User) -> bool:
    if not user.is_pupil:
        return not game.is_members_only or user.pk in member_ids(game.club_id)
    belongs_elsewhere = game.club_id != user.classroom_id and (game.club_id or game.is_members_only)
    if belongs_elsewhere or game.is_rated:
        return False
    people = [user.pk, *(seat.user_id for seat in seats)]
    return _are_all_in(member_ids(user.classroom_id), people)


def may_meet(one: User, other: User) -> bool:
    classroom = one.classroom_id or other.classroom_id
    return classroom is None or _are_all_in(member_ids(classroom), [one.pk, other.pk])


def _are_all_in(members: Collection[int], people: Iterable[int | None]) -> bool:
    return all(pk is None or pk in members for pk in people)
