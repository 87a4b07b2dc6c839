"""Beginning and ending pupils' logins. The caller is writing, and has locked the club."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from games.models import Membership, PupilLogin
from games.queries.classes.door import lessons_logins
from games.services.clubs import presence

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
