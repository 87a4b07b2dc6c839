"""A club's members, as its list of players needs them."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.errors import Refused
from games.models import Club, Membership


class NoSuchPupil(Refused):
    status = 404


def everyone_in(club: Club) -> list[Membership]:
    """The oldest first. The banned are among them, since they keep their place and their badge."""
    return list(club.memberships.select_related("user").order_by("pk"))


def pupil_among(memberships: Iterable[Membership], user_id: int) -> Membership:
    for each in memberships:
        if each.user_id == user_id and each.user.is_pupil and each.user.is_active:
            return each
    raise NoSuchPupil(_("That person is no longer in this club."))
