"""Locking a club for one of its people. The caller is writing, and locks any games afterwards."""

from django.utils import timezone

from games.accounts.models import User
from games.clubs.queries import club_of_leader, club_of_member, club_of_owner, memberships_of
from games.models import Club, Membership


def make_owner(membership: Membership) -> None:
    Membership.objects.filter(club=membership.club_id).exclude(owner_since=None).update(
        owner_since=None
    )
    Membership.objects.filter(pk=membership.pk).update(owner_since=timezone.now())


def settle_owner(club: Club) -> None:
    """Whoever stands in for a missing owner now keeps the club, whoever joins or comes back."""
    memberships = memberships_of(club)
    # Someone who cannot be reached is no more than the last resort.
    if memberships and not memberships[0].owner_since and not memberships[0].is_lost:
        make_owner(memberships[0])


def lock_club(club_id: int) -> Club | None:
    return Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()


def lock_as_member(club_id: int, user: User) -> Club:
    lock_club(club_id)
    return club_of_member(club_id, user)


def lock_as_leader(club_id: int, user: User) -> Club:
    lock_club(club_id)
    club = club_of_leader(club_id, user)
    settle_owner(club)  # a stand-in who adds pupils must not lose the club by it
    return club


def lock_as_owner(club_id: int, user: User) -> Club:
    lock_club(club_id)
    club = club_of_owner(club_id, user)
    make_owner(club.memberships.get(user=user))  # running the club shows that they are about
    return club
