"""A club's leaders: its owner, and the helpers whom they have named."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import NotAllowed
from games.models import Club, Membership

from .members import club_of_member, memberships_of


def leaders_among(memberships: Sequence[Membership]) -> set[int]:
    """User ids. `memberships` are as `memberships_of` gives them, the owner's first."""
    return {each.user_id for n, each in enumerate(memberships) if n == 0 or each.is_helper}


def club_of_leader(club_id: int, user: User | None) -> Club:
    club = club_of_member(club_id, user)
    if user is None or user.pk not in leaders_among(memberships_of(club)):
        raise NotAllowed(_("Only the club’s owner and helpers can do that."))
    return club
