"""Storing who owns a club. The caller holds the club's lock."""

from django.utils import timezone

from games.models import Club, Membership
from games.queries.clubs.members import memberships_of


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
