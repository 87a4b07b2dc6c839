"""Who knows whom. It decides who sees a typed name, who may challenge, and whom a child meets."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from games.accounts.models import RemovedName, User, grown_up, household_of, in_households
from games.accounts.names import name_digest
from games.models import Approval, Block, Game, Membership, Seat
from games.models.tables import among_friends


def known_to(reader: User | None, people: Collection[int]) -> set[int]:
    """Those of `people` who share a household, a club or a private game with the reader."""
    if reader is None or not people:
        return set()
    own_seat = Seat.objects.filter(user=reader, game=OuterRef("game"))
    has_played = Exists(_dealt_among_friends().filter(Exists(own_seat), user=OuterRef("pk")))
    ties = in_households([reader.household_id]) | _share_a_club(reader) | has_played
    return {user.pk for user in within_reach_of(reader, User.objects.filter(ties, pk__in=people))}


def households_known_to(household_id: int, households: Collection[int]) -> set[int]:
    """Those of `households` whose children may meet this one. It works both ways."""
    return _ids(User.objects.filter(_is_known_to(household_id), pk__in=households))


def within_reach_of(reader: User, people: Iterable[User]) -> list[User]:
    """An old game links nobody to a child whose family or class no longer knows them."""
    people = list(people)
    others = [one for one in people if not _are_close(reader, one)]
    by_class = {one.pk for one in others if reader.is_pupil or one.is_pupil}
    by_family = {one.pk for one in others if reader.is_child or one.is_child} - by_class
    gone = by_class | by_family
    if by_class:
        gone -= _ids(User.objects.filter(_share_a_club(reader), pk__in=by_class))
    if by_family:
        gone -= _ids(User.objects.filter(_is_known_to(reader.household_id), pk__in=by_family))
    return [one for one in people if one.pk not in gone]


def met_by_household(parent: User) -> QuerySet[User]:
    """Whoever has sat down with it among friends, or is in a club with one of its children."""
    own = User.objects.filter(in_households([parent.household_id])).values("pk")
    tables = Seat.objects.filter(user__in=own).values("game")
    seats = Seat.objects.filter(among_friends("game"), game__in=tables)
    has_sat = Q(pk__in=seats.values("user")) & (Q(classroom=None) | _share_a_club(parent))
    clubs = Membership.objects.filter(user__guardian=parent.household_id).values("club")
    is_fellow = Q(pk__in=Membership.objects.filter(club__in=clubs).values("user"))
    people = User.objects.filter(has_sat | is_fellow, is_active=True)
    return people.exclude(pk__in=own).order_by("-pk")


def _are_close(reader: User | None, other: User) -> bool:
    """One household or one class, who know each other without a query."""
    return reader is not None and (
        reader.household_id == other.household_id
        or (reader.is_pupil and reader.classroom_id == other.classroom_id)
    )


def _ids(users: QuerySet[User]) -> set[int]:
    return set(users.values_list("pk", flat=True))


def _is_known_to(household_id: int) -> Q:
    """For users: their household and this one are tied by something that a grown-up chose.

    That is a club with a child in it, which nobody joins without a leader's yes, or a private game.
    A game at a club's table does not count, and a child's counts only with their grown-up's yes.
    """
    own = User.objects.filter(in_households([household_id])).values("pk")
    children = Membership.objects.filter(~grown_up("user"), club=OuterRef("club"))
    clubs = Membership.objects.filter(Exists(children), user__in=own).values("club")
    in_club = Membership.objects.filter(user=OuterRef("pk"), club__in=clubs)

    yes = Approval.objects.filter(game=OuterRef("game"), guardian=OuterRef("user__guardian"))
    is_chosen = Q(user__guardian=None) | Exists(yes.filter(child=None))
    own_seat = Seat.objects.filter(is_chosen, user__in=own, game=OuterRef("game"))
    played = _dealt_among_friends().filter(
        is_chosen, Exists(own_seat), user=OuterRef("pk"), game__is_members_only=False
    )
    head = Coalesce(OuterRef("guardian"), OuterRef("co_parent_of"), OuterRef("pk"))
    theirs = User.objects.filter(Q(pk=head) | Q(guardian=head) | Q(co_parent_of=head))
    return Q(Exists(theirs.filter(Exists(in_club) | Exists(played))))


def _share_a_club(person: User) -> Q:
    clubs = Membership.objects.filter(user=person).values("club")
    return Q(Exists(Membership.objects.filter(user=OuterRef("pk"), club__in=clubs)))


def _dealt_among_friends() -> QuerySet[Seat]:
    return Seat.objects.filter(among_friends("game"), game__started_at__isnull=False)


def seat_names(reader: User | None, games: Iterable[Game]) -> dict[int, str]:
    """By seat id, for lists and histories. Each game's seats and their users must be prefetched."""
    names: dict[int, str] = {}
    in_doubt: list[tuple[int, User]] = []
    for game in games:
        seats = game.seats.all()
        is_seated = reader is not None and any(seat.is_moved_by(reader) for seat in seats)
        is_at_table = is_seated and game.is_among_friends
        for seat in seats:
            names[seat.pk] = seat.shown_public_name
            if seat.user is None or seat.is_banned:
                continue
            if is_at_table and seat.nickname and seat.nickname_travels:
                names[seat.pk] = seat.nickname
            elif not seat.is_extra and (is_at_table or _are_close(reader, seat.user)):
                names[seat.pk] = seat.user.familiar_name
            elif not seat.is_extra and seat.user.nickname:
                in_doubt.append((seat.pk, seat.user))
    known = known_to(reader, {user.pk for _seat, user in in_doubt})
    return names | {seat: user.familiar_name for seat, user in in_doubt if user.pk in known}


def kept_apart_from(user: User) -> set[int]:
    """The households on the other side of a block, whichever side made it."""
    head = user.household_id
    own = User.objects.filter(in_households([head])).values("pk")
    blocks = blocks_between_households().filter(Q(user__in=own) | Q(blocked__in=own))
    heads = {other if one == head else one for one, other in blocks.values_list("one", "other")}
    return _ids(User.objects.filter(in_households(heads))) if heads else set()


def blocks_between_households() -> QuerySet[Any, Any]:
    """As pairs of their heads' ids, `one` and `other`."""
    return Block.objects.annotate(one=household_of("user"), other=household_of("blocked"))


def account_named(name: str) -> User | None:
    """However the name is spelt. A banned account is found too; a guest never is."""
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        return None


def account_once_named(name: str) -> User | None:
    """Whoever had this name until an admin took it away."""
    removed = RemovedName.objects.filter(digest=name_digest(name)).select_related("owner").first()
    return removed.owner if removed else None
