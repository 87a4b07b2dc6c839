"""A visit counts as use: see `queries.site.retention`. Each is noted once a day at most."""

from datetime import datetime

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction

from games.accounts.models import User
from games.accounts.sessions import LOGIN_LASTS
from games.models import Club

RENEWED_AT = "games.renewed_at"  # in the session: Unix time


@transaction.atomic
def renew_login(user_id: int, session_key: str, now: datetime) -> bool:
    """From the row as it is now: saving a request's copy could undo what another tab did."""
    if not User.objects.filter(pk=user_id).update(last_seen_at=now):
        return False
    row = Session.objects.select_for_update().filter(session_key=session_key).first()
    if row is None:
        return False
    row.session_data = SessionStore().encode(row.get_decoded() | {RENEWED_AT: int(now.timestamp())})
    row.expire_date = now + LOGIN_LASTS
    row.save(force_update=True)
    return True


def visit_club(club: Club, now: datetime) -> None:
    Club.objects.filter(pk=club.pk).update(visited_at=now)
