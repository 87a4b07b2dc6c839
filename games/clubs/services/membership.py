"""Making, joining and running a club."""

import random
import unicodedata
from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import User, grown_up
from games.accounts.names import name_key
from games.clubs import signals
from games.clubs.queries import (
    NoSuchClub,
    classes_resting_on,
    club_by_invitation,
    memberships_of,
    needs_approval,
    waiting_to_join,
)
from games.clubs.signals import announce_club
from games.models import Club, Game, JoinRequest, Membership
from games.models.clubs import MAX_CLUB_NAME_LENGTH, new_invitation
from games.people.queries.household import child_of
from games.tables.services import hosting
from games.tables.services.absence import refresh_tables
from games.tools import limits
from games.tools.codes import read_invitation
from games.tools.errors import BadInput, NotAllowed, Refused
from games.tools.limits import Guesser
from games.tools.write_locks import writing, writing_alone
from games.words.guest_names import ADJECTIVES

from .departures import end_club, take_out
from .locking import (
    lock_as_leader,
    lock_as_member,
    lock_as_owner,
    lock_club,
    make_owner,
    settle_owner,
)

MOST_MEMBERS = 100
MOST_CLUBS_EACH = 30
MOST_WAITING = 50


class DeadLink(NoSuchClub):
    def __init__(self) -> None:
        super().__init__(_("This link is wrong, or has been replaced. Ask for the new one."))


class NewMember(Refused):
    def __init__(self) -> None:
        super().__init__(_("Someone has just joined. Have another look first."))


@writing()
def create_club(user: User, typed_name: str) -> Club:
    if user.is_guest:
        raise NotAllowed(_("Sign up first, so that you can always get back to your club."))
    name = _clean_name(typed_name)
    _require_room_for_a_club(user)
    limits.CLUBS.spend(user.pk)
    club = Club.objects.create(name=name)
    Membership.objects.create(club=club, user=user, owner_since=timezone.now())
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


def join_club(club: Club, user: User) -> bool:
    """Say whether they are in, or wait for a leader's yes. Joining twice is harmless.

    `club` is as `follow_invitation` gave it.
    """
    if user.is_child:
        raise NotAllowed(_("That is for grown-ups."))
    with writing():
        locked = lock_club(club.pk)
        if locked is None or locked.invitation != club.invitation:
            raise DeadLink
        if club.memberships.filter(user=user).exists():
            return True
        if needs_approval(locked):
            _ask(locked, user)
            return False
        club.join_requests.filter(user=user).delete()
        is_renamed = _admit_grown_up(club, user)
    if is_renamed:
        refresh_tables(user)
    return True


def let_in(club_id: int, leader: User, person_id: int) -> User:
    with writing():
        club = lock_as_leader(club_id, leader)
        asked = waiting_to_join(club).filter(user=person_id).first()
        if asked is None:
            raise Refused(_("That person is no longer waiting."))
        is_renamed = _admit_grown_up(club, asked.user)
        asked.state = JoinRequest.State.ANSWERED
        asked.save(update_fields=["state"])
    if is_renamed:
        refresh_tables(asked.user)
    return asked.user


@writing()
def turn_away(club_id: int, leader: User, people: Collection[int]) -> None:
    waiting = waiting_to_join(lock_as_leader(club_id, leader))
    waiting.filter(user__in=people).update(state=JoinRequest.State.ANSWERED)
    announce_club(club_id)


@writing()
def drop_request(club_id: int, user: User) -> None:
    """They no longer want to join, or have seen the answer."""
    lock_club(club_id)
    user.join_requests.filter(club=club_id).delete()
    announce_club(club_id)


def require_room_for_newcomer(club: Club) -> None:
    _require_room_in(club)
    if needs_approval(club) and waiting_to_join(club).count() >= MOST_WAITING:
        raise Refused(_("Too many people are waiting to join. Try again later."))


@writing()
def bring_child(club_id: int, guardian: User, child_id: int, seen: int | None = None) -> None:
    """`seen` is the newest membership of the page that said who would see the child."""
    club, child = lock_as_member(club_id, guardian), child_of(guardian, child_id)
    if club.memberships.filter(user=child).exists():
        return
    if seen is not None and club.memberships.filter(grown_up("user"), pk__gt=seen).exists():
        raise NewMember
    _admit(club, child)


@writing_alone()
def withdraw_child(club_id: int, guardian: User, child_id: int) -> None:
    take_out(lock_as_member(club_id, guardian), child_of(guardian, child_id))


@writing_alone()
def leave_club(club_id: int, user: User) -> None:
    """Their children leave too. If they owned the club, it passes on, or ends with them."""
    club = lock_as_member(club_id, user)
    if classes_resting_on(user).filter(pk=club.pk).exists():
        raise Refused(_("To leave a class, name a helper or choose a new owner first."))
    take_out(club, user)


@writing_alone()
def leave_every_club(user: User, *, spare_pupils: bool = False) -> None:
    """The one way out for someone who is about to be deleted.

    Someone who has not been warned spares pupils: they stay in a class that rests on them.
    """
    user.join_requests.all().delete()
    spared = list(classes_resting_on(user)) if spare_pupils else []
    for club in _lock_clubs_of(user):
        if club not in spared:
            take_out(club, user)


@writing_alone()
def pass_clubs_on(banned: User) -> None:
    """A club that nobody else can own waits for the ban to be lifted."""
    for club in _lock_clubs_of(banned):
        settle_owner(club)
        signals.member_banned.send(None, club=club)
        announce_club(club.pk)


@writing_alone()
def return_to_clubs(unbanned: User) -> None:
    for club in _lock_clubs_of(unbanned):
        announce_club(club.pk)


@writing()
def transfer_ownership(club_id: int, owner: User, member_id: int) -> User:
    successor = _membership(lock_as_owner(club_id, owner), member_id)
    if successor.user.is_child:
        raise Refused(_("Only a grown-up can be the owner."))
    if successor.is_lost:
        raise Refused(_("That guest can no longer get in. Choose someone else."))
    make_owner(successor)
    announce_club(club_id)
    return successor.user


@writing_alone()
def remove_member(club_id: int, leader: User, member_id: int) -> User:
    """A pupil is deleted, which a helper may do too. Only the owner removes anyone else."""
    club = lock_as_leader(club_id, leader)
    if User.objects.filter(pk=member_id, memberships__club=club, classroom=None).exists():
        lock_as_owner(club_id, leader)
    if member_id == leader.pk:
        raise Refused(_("You cannot remove yourself. Leave instead."))
    member = _membership(club, member_id).user
    signals.removing_member.send(None, club=club, leader=leader, member=member)
    take_out(club, member)
    if not member.is_child:
        Club.objects.filter(pk=club_id).update(is_link_exposed=True)
    return member


@writing()
def renew_link(club_id: int, owner: User) -> None:
    club = lock_as_owner(club_id, owner)
    club.invitation, club.is_link_exposed = new_invitation(), False
    club.save(update_fields=["invitation", "is_link_exposed"])


@writing()
def rename_club(club_id: int, owner: User, typed_name: str) -> None:
    club = lock_as_owner(club_id, owner)
    club.name = _clean_name(typed_name)
    club.save(update_fields=["name"])


@writing_alone()
def close_club(club_id: int, owner: User) -> int:
    """Returns how many pupils were deleted. The other members' games stay theirs."""
    club = lock_as_owner(club_id, owner)
    pupils = club.pupils.count()
    end_club(club)
    return pupils


@writing_alone()
def delete_club(club_id: int) -> None:
    """An admin's way, which needs no owner."""
    if club := lock_club(club_id):
        end_club(club)


@writing()
def open_club_table(club_id: int, user: User) -> Game:
    """A private table that the club's page lists."""
    club = lock_as_member(club_id, user)
    return hosting.open_table(user, club=club, **hosting.last_choices(user))


def _lock_clubs_of(user: User) -> list[Club]:
    theirs = Membership.objects.filter(user=user)
    clubs = Club.objects.filter(pk__in=theirs.values("club"))
    return list(clubs.order_by("pk").select_for_update(no_key=True))


def _membership(club: Club, member_id: int) -> Membership:
    for membership in memberships_of(club):
        if membership.user_id == member_id:
            return membership
    raise Refused(_("That person is no longer a member."))


def _ask(club: Club, user: User) -> None:
    if waiting_to_join(club).filter(user=user).exists():
        return
    require_room_for_newcomer(club)
    _require_room_for_a_club(user)
    limits.JOIN_REQUESTS.spend(user.pk)
    club.join_requests.filter(user=user).delete()  # an earlier no, which may have been a slip
    JoinRequest.objects.create(club=club, user=user)
    announce_club(club.pk)


def _admit_grown_up(club: Club, user: User) -> bool:
    """Say whether they were given another name."""
    settle_owner(club)
    _admit(club, user)
    return user.is_guest and _rename_if_taken(club, user)


def _admit(club: Club, user: User) -> None:
    _require_room_in(club)
    _require_room_for_a_club(user, besides=club)
    Membership.objects.create(club=club, user=user)
    club.former_members.filter(player=user.pk).delete()
    announce_club(club.pk)


def _rename_if_taken(club: Club, guest: User) -> bool:
    """The new name suits their face, and is free in all their clubs."""
    fellows = Membership.objects.filter(club__in=guest.memberships.values("club"))
    names = fellows.exclude(user=guest).values_list(
        "club", "user__username", "user__guest_name", "user__nickname"
    )
    taken = {(club_id, name_key(name)) for club_id, *theirs in names for name in theirs}
    if (club.pk, name_key(guest.guest_name)) not in taken:
        return False
    anywhere = {name for _club_id, name in taken}
    suitable = (f"{adjective} {guest.avatar.title()}" for adjective in ADJECTIVES)
    free = [name for name in suitable if name_key(name) not in anywhere]
    if not free:
        return False  # the club's page numbers namesakes
    guest.guest_name = random.choice(free)
    User.objects.filter(pk=guest.pk, is_guest=True).update(guest_name=guest.guest_name)
    return True


def _require_room_in(club: Club) -> None:
    if club.memberships.count() >= MOST_MEMBERS:
        message = ngettext(
            "It is full: it has %(count)s member.",
            "It is full: it has %(count)s members.",
            MOST_MEMBERS,
        )
        raise Refused(message % {"count": MOST_MEMBERS})


def _require_room_for_a_club(user: User, besides: Club | None = None) -> None:
    """A request holds a place, so that a leader's yes never fails for want of one."""
    asked = user.join_requests.filter(state=JoinRequest.State.WAITING).exclude(club=besides)
    if user.memberships.filter(club__household=None).count() + asked.count() >= MOST_CLUBS_EACH:
        message = ngettext(
            "You are in %(count)s club or class already. Leave one first.",
            "You are in %(count)s clubs and classes already. Leave one first.",
            MOST_CLUBS_EACH,
        )
        raise Refused(message % {"count": MOST_CLUBS_EACH})


def _clean_name(typed: str) -> str:
    is_far_too_long = len(typed) > 8 * MAX_CLUB_NAME_LENGTH  # and costly to normalise
    name = typed if is_far_too_long else " ".join(unicodedata.normalize("NFC", typed).split())
    # Joiners hold emoji and some scripts together.
    visible = name.replace("\u200d", "").replace("\u200c", "")
    if not visible.strip():
        raise BadInput(_("Give it a name."))
    if len(name) > MAX_CLUB_NAME_LENGTH:
        message = ngettext(
            "Its name can have at most %(count)s character.",
            "Its name can have at most %(count)s characters.",
            MAX_CLUB_NAME_LENGTH,
        )
        raise BadInput(message % {"count": MAX_CLUB_NAME_LENGTH})
    if not visible.isprintable():
        raise BadInput(_("That name has a character that cannot be shown."))
    return name
