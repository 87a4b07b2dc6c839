"""Beginning and ending pupils' logins. The caller is writing, and has locked the club."""

from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from games.models import PupilLogin


def revoke(logins: QuerySet[PupilLogin]) -> None:
    """Logs those browsers out, with no way back. Their sockets notice that the session has gone."""
    Session.objects.filter(pk__in=logins.values("session_key")).delete()
    logins.delete()
