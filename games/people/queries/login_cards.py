"""The printed card of a pupil, or of a family's grown-up. Its link logs them in, again and again.

The token is worked out and never stored, so printing writes nothing.
"""

import re

from django.db.models import Q
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Membership
from games.tools.errors import NotAllowed, Refused

_TOKEN = re.compile(r"([0-9]{1,18})-[0-9a-f]{24}")
_HAS_CARD = Q(user__classroom__isnull=False) | Q(card_issued_at__isnull=False)


class LoginCardIsOld(Refused):
    status = 410

    def __init__(self) -> None:
        super().__init__(_("This card no longer works"))


def login_card_token(holder: Membership) -> str:
    signed = f"{holder.user.username} {holder.cards_renewed}"
    return f"{holder.pk}-{salted_hmac('games.card', signed, algorithm='sha256').hexdigest()[:24]}"


def holder_of_login_card(token: str) -> Membership | None:
    if not (parts := _TOKEN.fullmatch(token)):
        return None
    holders = Membership.objects.filter(_HAS_CARD, user__is_guest=True, user__is_active=True)
    holder = holders.select_related("user").filter(pk=parts[1]).first()
    return holder if holder and constant_time_compare(login_card_token(holder), token) else None


def is_linked(user: User) -> bool:
    """Whether a family may give out a link that is a key to this grown-up."""
    may_be = user.is_guest and not user.is_child
    return may_be and user.memberships.filter(allows_card=True).exists()


def require_not_linked(user: User) -> None:
    """Anyone who finds the card can be them, so no child may be in their care."""
    if is_linked(user):
        raise NotAllowed(_("You come in by your family’s link. To do that, sign up first."))
