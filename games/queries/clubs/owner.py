"""Who owns a club: whoever it was given to, for as long as they can be reached."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import IntEnum

from django.db.models import Q
from django.utils import timezone

from games.models import Membership, Seat

LATELY = timedelta(days=30)
LEADS = Q(owner_since__isnull=False) | Q(is_helper=True)  # memberships that were given a say


class Reach(IntEnum):
    """How sure it is that a member will be back, surest first."""

    ACCOUNT = 0
    PLAYED_LATELY = 1
    SEEN_LATELY = 2
    SILENT = 3
    LOST = 4


def owner_among(memberships: Sequence[Membership]) -> Membership | None:
    """`memberships` are of one club, oldest first, with their users. Only guests cost a query."""
    grown_ups = [each for each in memberships if each.user.is_active and not each.user.is_child]
    if any(each.user.is_pupil for each in memberships):
        # Anyone with the link can join, and children's data must not fall to just anyone.
        grown_ups = [each for each in grown_ups if each.owner_since or each.is_helper]
    named = next((each for each in grown_ups if each.owner_since), None)
    if named and not named.user.is_guest:
        return named
    if not grown_ups:
        return None
    since = timezone.now() - LATELY
    players = _played_since(since, [each.user_id for each in grown_ups if each.user.is_guest])
    reach = {each: _reach(each, since, players) for each in grown_ups}
    heir = min(
        grown_ups, key=lambda each: (reach[each] == Reach.LOST, not each.is_helper, reach[each])
    )
    if named and reach[named] <= max(reach[heir], Reach.SEEN_LATELY):
        return named
    return heir


def _played_since(since: datetime, people: Sequence[int]) -> set[int]:
    seats = Seat.objects.filter(user__in=people, game__active_at__gte=since)
    return set(seats.order_by().values_list("user", flat=True).distinct())


def _reach(membership: Membership, since: datetime, players: set[int]) -> Reach:
    if not membership.user.is_guest:
        return Reach.ACCOUNT
    if membership.is_lost:
        return Reach.LOST
    if membership.user_id in players:
        return Reach.PLAYED_LATELY
    if max(membership.joined_at, membership.owner_since or membership.joined_at) >= since:
        return Reach.SEEN_LATELY
    return Reach.SILENT
