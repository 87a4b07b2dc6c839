"""Keeps someone who keeps coming logged in, for one write a day."""

import logging
import time
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.views.common import current_user
from games.views.language import Handler, renew_language_cookie

logger = logging.getLogger(__name__)

RENEWED_AT = "games.renewed_at"  # in the session: Unix time
RENEW_AFTER_SECONDS = 24 * 3600


def note_login(request: HttpRequest, **signal: Any) -> None:
    """Listens for `user_logged_in`."""
    request.session[RENEWED_AT] = int(time.time())


def renew_session(get_response: Handler) -> Handler:
    """Middleware. The key stays the same, so open sockets notice nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 400 or not request.session.accessed:
            return response
        try:
            if _is_due(request) and _extend(request.session.session_key):
                _set_cookie(response, request.session.session_key or "")
                renew_language_cookie(request, response)
        except Error as error:
            logger.error("A session could not be renewed: %s", error)
        return response

    return middleware


def _is_due(request: HttpRequest) -> bool:
    if request.session.modified or current_user(request) is None:
        return False  # Django renews a session that has changed
    return bool(abs(time.time() - request.session.get(RENEWED_AT, 0)) >= RENEW_AFTER_SECONDS)


@transaction.atomic
def _extend(key: str | None) -> bool:
    """From the row as it is now: saving this request's copy could undo what another tab did."""
    row = Session.objects.select_for_update().filter(session_key=key).first()
    if row is None:
        return False
    row.session_data = SessionStore().encode(row.get_decoded() | {RENEWED_AT: int(time.time())})
    row.expire_date = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    row.save(force_update=True)
    return True


def _set_cookie(response: HttpResponse, key: str) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        key,
        max_age=settings.SESSION_COOKIE_AGE,
        domain=settings.SESSION_COOKIE_DOMAIN,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=settings.SESSION_COOKIE_HTTPONLY,
        samesite=settings.SESSION_COOKIE_SAMESITE,
    )
