"""The SESSION_ENGINE: Django's own, with a cheaper form of the read that begins each request."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.statements import WrittenOnce


class SessionStore(db.SessionStore):
    """Stored sessions are signed with the name of this class, so it must not change."""

    def load(self) -> dict[str, Any]:
        found = _data.column(self.session_key, timezone.now())
        return self.decode(found[0]) if found else super().load()


@WrittenOnce
def _data(key: str | None, now: datetime) -> QuerySet[Session, Any]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).values_list("session_data")
