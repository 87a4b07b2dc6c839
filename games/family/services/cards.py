"""A grown-up's personal link, which is a login card: who may give one, and how it ends."""

from collections.abc import Collection

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.clubs.services.locking import lock_club
from games.family.queries.members import family_of_member, grown_up_of
from games.models import Membership
from games.people import signals
from games.people.queries.guest_merge import looks_after_children
from games.people.queries.login_cards import LoginCardIsOld, holder_of_login_card, is_linked
from games.people.services.children import lock_household
from games.people.services.devices import shut_out
from games.tools.errors import NotAllowed, Refused
from games.tools.write_locks import writing

NO_CARD = {"allows_card": False, "card_issued_at": None, "card_asked_at": None}


def may_allow_card(user: User) -> bool:
    """Never an account, nor anyone with children in their care. One family holds it at most."""
    is_grown_guest = user.is_guest and not user.is_child
    return is_grown_guest and not (is_linked(user) or looks_after_children(user))


@writing()
def allow_card(family_id: int, guest: User) -> None:
    """The guest's own yes."""
    lock_club(family_id)
    family = family_of_member(family_id, guest)
    lock_household(guest.pk)  # so that no child is added meanwhile
    guest.refresh_from_db(fields=["is_guest"])
    if not may_allow_card(guest):
        raise Refused(
            _("A link is only for a guest who has none yet, and looks after no children.")
        )
    own = family.memberships.filter(user=guest)
    own.update(allows_card=True, card_issued_at=timezone.now())


@writing()
def end_arrangement(family_id: int, guest: User, session_key: str) -> None:
    """The family holds their key no more. Of the devices that it let in, only this one stays."""
    lock_club(family_id)
    own = family_of_member(family_id, guest).memberships.filter(user=guest, allows_card=True)
    if own.update(cards_renewed=F("cards_renewed") + 1, **NO_CARD):
        guest.devices.filter(session_key=session_key).update(by_card=False)
        shut_out(guest, by_card=True)


@writing()
def renew_card(parent: User, person_id: int, *, is_withdrawn: bool = False) -> None:
    """The old link ends, with all that its holders may have set up."""
    lock_club(grown_up_of(parent, person_id).club_id)
    card = grown_up_of(parent, person_id)
    if not card.allows_card:
        raise NotAllowed(_("Your family has no link for this person."))
    if card.card_issued_at:
        signals.card_revoked.send(None, user=card.user, issued_at=card.card_issued_at)
    shut_out(card.user, by_card=True)
    Membership.objects.filter(pk=card.pk).update(
        cards_renewed=F("cards_renewed") + 1,
        card_issued_at=None if is_withdrawn else timezone.now(),
        card_asked_at=None,
    )


def use_card(card: Membership, token: str) -> None:
    """The caller is writing, and logs them in before it commits."""
    lock_club(card.club_id)
    if holder_of_login_card(token) is None:
        raise LoginCardIsOld
    Membership.objects.filter(pk=card.pk).update(card_asked_at=None)


def ask_for_cards(people: Collection[int]) -> None:
    """It lets nobody in. It only asks the parents to send the link to whom they know to be them."""
    Membership.objects.filter(user__in=people, allows_card=True).update(
        card_asked_at=timezone.now()
    )


def dismiss_ask(parent: User, person_id: int) -> None:
    Membership.objects.filter(pk=grown_up_of(parent, person_id).pk).update(card_asked_at=None)


def end_cards_of(guest: User, kept: User) -> None:
    """Before the two are merged. A key to one must not open the other, whose own card stands."""
    theirs = guest.memberships.exclude(club__household=None)
    theirs.filter(club__memberships__user=kept).delete()
    theirs.update(**NO_CARD)
    guest.join_requests.update(allows_card=False)
