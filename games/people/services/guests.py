"""A visitor becomes a guest when they first need a seat, a club or the like."""

from django.utils.translation import gettext as _

from games.accounts.models import FACE_FIELDS, User
from games.accounts.names import clean_nickname
from games.models import OPEN, Seat
from games.tables.services.absence import refresh_tables
from games.tools import limits
from games.tools.errors import NotAllowed

from .children import require_own_name
from .preferences import choose_language


def admit_guest(network: str, language: str = "") -> User:
    """`language` is the one that the visitor chose, if they did."""
    limits.GUESTS.spend(network)
    guest = User.objects.create_guest()
    if language:
        choose_language(guest, language)
    return guest


def take_name(guest: User, typed: str) -> None:
    """The name that their household, clubs and private tables see. Empty, they have none."""
    if not guest.is_guest or guest.is_child:
        raise NotAllowed(_("That is for guests. An account has its own name."))
    if name := clean_nickname(typed):
        require_own_name(guest, name)
    guest.nickname, guest.was_offered_name = name, True
    # Not for someone who has signed up meanwhile.
    User.objects.filter(pk=guest.pk, is_guest=True).update(
        nickname=guest.nickname, was_offered_name=True
    )
    if guest.nickname:
        Seat.objects.filter(
            user=guest, is_extra=False, game__status__in=OPEN, game__was_public=False
        ).update(nickname="")
    refresh_tables(guest)


def look_like(guest: User, earlier: User) -> None:
    """A new guest is someone who has lost their browser, and keeps their name and face."""
    guest.put_on(earlier.plain_avatar)
    guest.guest_name = earlier.guest_name if earlier.avatar == guest.avatar else guest.guest_name
    guest.nickname, guest.was_offered_name = earlier.nickname, earlier.was_offered_name
    guest.save(update_fields=[*FACE_FIELDS, "nickname", "was_offered_name"])


def decline_name(guest: User) -> None:
    User.objects.filter(pk=guest.pk).update(was_offered_name=True)
