"""Making, joining and running a club."""

import unicodedata

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import limits
from games.accounts.models import User
from games.codes import read_invitation
from games.errors import BadInput, NotAllowed, Refused
from games.guesses import Guesser
from games.models import Club, Game, Membership
from games.models.clubs import MAX_CLUB_NAME_LENGTH, new_invitation
from games.queries.clubs.members import NoSuchClub, club_by_invitation, club_of_member, members_of
from games.services.site.write_locks import writing
from games.services.tables import hosting

MOST_MEMBERS = 100
MOST_CLUBS_EACH = 30


class DeadLink(NoSuchClub):
    def __init__(self) -> None:
        super().__init__(
            _("This club link is wrong, or has been replaced. Ask the club for its new link.")
        )


@writing()
def create_club(user: User, typed_name: str) -> Club:
    if user.is_guest:
        raise NotAllowed(_("Sign up first, so that you can always get back to your club."))
    name = _clean_name(typed_name)
    _require_room_for_a_club(user)
    limits.CLUBS.spend(user.pk)
    club = Club.objects.create(name=name)
    Membership.objects.create(club=club, user=user)
    return club


def follow_invitation(typed: str, guesser: Guesser) -> Club:
    """The club that a link invites to. A wrong link counts as a guess."""
    guesser.check()
    invitation = read_invitation(typed)
    club = club_by_invitation(invitation) if invitation else None
    if club is None:
        guesser.missed([invitation] if invitation else [])
        raise DeadLink
    return club


@writing()
def join_club(club: Club, user: User) -> None:
    """`club` is as `follow_invitation` gave it. Joining twice is harmless."""
    same_link = Club.objects.filter(pk=club.pk, invitation=club.invitation)
    if not same_link.select_for_update(no_key=True):
        raise DeadLink
    if club.memberships.filter(user=user).exists():
        return
    if club.memberships.count() >= MOST_MEMBERS:
        message = ngettext(
            "This club is full: it has %(count)s member.",
            "This club is full: it has %(count)s members.",
            MOST_MEMBERS,
        )
        raise Refused(message % {"count": MOST_MEMBERS})
    _require_room_for_a_club(user)
    Membership.objects.create(club=club, user=user)


@writing()
def leave_club(club_id: int, user: User) -> None:
    """If the owner leaves, the next member to have joined owns it. The last one out ends it."""
    club = _lock(club_id, user)
    club.memberships.filter(user=user).delete()
    if not club.memberships.exists():
        club.delete()


@writing()
def leave_every_club(user: User) -> None:
    for club_id in user.memberships.order_by("club").values_list("club", flat=True):
        leave_club(club_id, user)


@writing()
def remove_member(club_id: int, owner: User, member_id: int) -> User:
    club = _lock_as_owner(club_id, owner)
    if member_id == owner.pk:
        raise Refused(_("To go yourself, leave the club."))
    member = next((member for member in members_of(club) if member.pk == member_id), None)
    if member is None:
        raise Refused(_("That person is no longer in this club."))
    club.memberships.filter(user=member).delete()
    return member


@writing()
def renew_link(club_id: int, owner: User) -> None:
    club = _lock_as_owner(club_id, owner)
    club.invitation = new_invitation()
    club.save(update_fields=["invitation"])


@writing()
def rename_club(club_id: int, owner: User, typed_name: str) -> None:
    club = _lock_as_owner(club_id, owner)
    club.name = _clean_name(typed_name)
    club.save(update_fields=["name"])


@writing()
def close_club(club_id: int, owner: User) -> None:
    """The members' games stay theirs."""
    _lock_as_owner(club_id, owner).delete()


@writing()
def open_club_table(club_id: int, user: User) -> Game:
    """A private table that the club's page lists."""
    return hosting.open_table(user, club=_lock(club_id, user))


def _lock(club_id: int, user: User) -> Club:
    Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    return club_of_member(club_id, user)


def _lock_as_owner(club_id: int, user: User) -> Club:
    club = _lock(club_id, user)
    if members_of(club)[:1] != [user]:
        raise NotAllowed(_("Only the club's owner can do that."))
    return club


def _require_room_for_a_club(user: User) -> None:
    if user.memberships.count() >= MOST_CLUBS_EACH:
        message = ngettext(
            "You are in %(count)s club already. Leave one first.",
            "You are in %(count)s clubs already. Leave one first.",
            MOST_CLUBS_EACH,
        )
        raise Refused(message % {"count": MOST_CLUBS_EACH})


def _clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    # Joiners hold emoji and some scripts together.
    visible = name.replace("\u200d", "").replace("\u200c", "")
    if not visible.strip():
        raise BadInput(_("Give the club a name."))
    if len(name) > MAX_CLUB_NAME_LENGTH:
        message = ngettext(
            "A club's name can have at most %(count)s character.",
            "A club's name can have at most %(count)s characters.",
            MAX_CLUB_NAME_LENGTH,
        )
        raise BadInput(message % {"count": MAX_CLUB_NAME_LENGTH})
    if not visible.isprintable():
        raise BadInput(_("That name has a character that cannot be shown."))
    return name
