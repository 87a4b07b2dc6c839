"""How pupils get in and out: by the door, or by a card."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.classes.queries.pupils import (
    LESSON,
    Tablet,
    faces_for,
    is_open_to,
    lessons_logins,
    todays_card_logins,
)
from games.clubs.services import presence
from games.clubs.services.locking import lock_as_leader, lock_club
from games.clubs.signals import announce_club
from games.models import Membership, PupilLogin
from games.people.queries.login_cards import LoginCardIsOld, holder_of_login_card
from games.tools.codes import DOOR_LENGTH, new_code
from games.tools.errors import Refused
from games.tools.write_locks import writing

# Beginning and ending pupils' logins. The caller is writing, and has locked the club.


MOST_LOGINS = 10  # of one pupil by the door, and as many by card. The oldest gives way


def begin(pupil: Membership, **fields: Any) -> PupilLogin:
    login = pupil.logins.create(**fields)
    pick = pupil.logins.exclude if login.door_code else pupil.logins.filter
    alike = pick(door_code="").order_by("-pk").values_list("pk", flat=True)
    if oldest := list(alike[MOST_LOGINS:]):
        revoke(pupil.logins.filter(pk__in=oldest))
    return login


def note_session(login: PupilLogin, session_key: str) -> None:
    PupilLogin.objects.filter(pk=login.pk).update(session_key=session_key)


def revoke(logins: QuerySet[PupilLogin]) -> None:
    """Logs those browsers out, with no way back. Their sockets notice that the session has gone."""
    Session.objects.filter(pk__in=logins.values("session_key")).delete()
    logins.delete()


def vacate(club_id: int, tablet_key: str) -> None:
    """A tablet holds one pupil, even if it never got the reply that logged them in."""
    logins = PupilLogin.objects.filter(membership__club=club_id, tablet=tablet_key, has_left=False)
    for login in logins.select_related("membership__user"):
        Session.objects.filter(pk=login.session_key).delete()
        logins.filter(pk=login.pk).update(has_left=True)
        note_gone(login.membership)


def note_gone(pupil: Membership) -> None:
    """One of their logins has ended. They are still here if they have another tablet in class."""
    if not lessons_logins(pupil.club_id).filter(membership=pupil, has_left=False).exists():
        Membership.objects.filter(pk=pupil.pk).update(is_in=False)
        presence.depart(pupil.club_id, pupil.user)


# A pupil takes a tablet by tapping their face, and gives it up.


class NotOffered(Refused):
    def __init__(self) -> None:
        super().__init__(_("That face is not here now. Ask your teacher."))


class Taken(Refused):
    def __init__(self) -> None:
        super().__init__(_("That face is already in. If it is yours, ask your teacher."))


@writing()
def pick(tablet: Tablet, pupil_id: str) -> PupilLogin:
    """Of two tablets that race for one face, one wins."""
    club, now = lock_club(tablet.club_id), timezone.now()
    faces = faces_for(club, tablet) if club else []
    face = next((each for each in faces if str(each.membership.user_id) == pupil_id), None)
    if club is None or face is None:
        raise NotOffered
    if face.is_taken:
        raise Taken
    pupil = face.membership
    vacate(club.pk, tablet.key)
    before = pupil.logins.filter(tablet=tablet.key)
    if is_open_to(club, tablet):
        door_code, began_at = club.door_code, now
    else:
        # Coming back does not lengthen the lesson, or a tablet could be passed round for ever.
        theirs = lessons_logins(club.pk) & before
        door_code, began_at = theirs.values_list("door_code", "began_at").latest("pk")
    revoke(before | pupil.logins.exclude(door_code="").filter(began_at__lte=now - LESSON))
    Membership.objects.filter(pk=pupil.pk).update(is_in=True)
    return begin(pupil, tablet=tablet.key, door_code=door_code, began_at=began_at)


@writing()
def leave(user: User, session_key: str, *, was_mistake: bool = False) -> None:
    """After a mistake the tablet forgets them. Otherwise they may have it back in this lesson."""
    if user.classroom_id is None or not lock_club(user.classroom_id):
        return
    for pupil in user.memberships.filter(club=user.classroom_id):
        this = pupil.logins.filter(session_key=session_key)
        if was_mistake:
            this.delete()
        else:
            this.update(has_left=True)
        note_gone(pupil)


# Logging in by a card, and renewing cards.


@writing()
def use_login_card(tablet: Tablet, token: str) -> PupilLogin:
    lock_club(tablet.club_id)
    pupil = holder_of_login_card(token)
    if pupil is None:
        raise LoginCardIsOld
    announce_club(pupil.club_id)
    return begin(pupil, tablet=tablet.key, may_be_at_home=True)


@writing()
def bring_in(club_id: int, leader: User, pupil_id: int | None = None) -> None:
    """One or all of those who used a card today. Only a leader can see who is in the room."""
    lock_as_leader(club_id, leader)
    theirs = todays_card_logins(club_id)
    if pupil_id is not None:
        theirs = theirs.filter(membership__user=pupil_id)
    theirs.update(may_be_at_home=False)
    announce_club(club_id)


@writing()
def renew_cards(club_id: int, leader: User, pupil_id: int | None = None) -> int:
    """One pupil's card or all, and the logins that they made. Returns how many."""
    club = lock_as_leader(club_id, leader)
    pupils = club.memberships.filter(user__classroom=club)
    if pupil_id is not None:
        pupils = pupils.filter(user=pupil_id)
    by_card = PupilLogin.objects.filter(membership__in=pupils, door_code="")
    were_in = list(pupils.filter(pk__in=by_card.values("membership")).select_related("user"))
    revoke(by_card)
    for pupil in were_in:
        note_gone(pupil)
    return pupils.update(cards_renewed=F("cards_renewed") + 1)


# A leader opens and closes a class's door, and undoes a wrong pick.


OPEN_FOR = timedelta(hours=1)


@writing()
def open_door(club_id: int, leader: User) -> None:
    """An open door keeps its code, which may be on the wall already."""
    club, now = lock_as_leader(club_id, leader), timezone.now()
    if not club.is_door_open:
        club.door_code = new_code(DOOR_LENGTH)
        club.memberships.filter(is_in=True).exclude(here_until__gt=now).update(is_in=False)
    club.door_closes_at = now + OPEN_FOR
    club.save(update_fields=["door_code", "door_closes_at"])
    announce_club(club_id)


@writing()
def close_door(club_id: int, leader: User) -> None:
    club = lock_as_leader(club_id, leader)
    club.door_code, club.door_closes_at = "", None
    club.save(update_fields=["door_code", "door_closes_at"])
    announce_club(club_id)


@writing()
def undo_pick(club_id: int, leader: User, pupil_id: int) -> None:
    """A login by card stays, to practise with, but no longer makes them here."""
    club = lock_as_leader(club_id, leader)
    theirs = club.memberships.filter(user=pupil_id, user__classroom=club)
    revoke(PupilLogin.objects.filter(membership__in=theirs).exclude(door_code=""))
    PupilLogin.objects.filter(membership__in=theirs).update(may_be_at_home=True)
    theirs.update(is_in=False, here_until=None)
    announce_club(club_id)
