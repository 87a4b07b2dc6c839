"""Who is behind a request or a socket, and whether they still are."""

from typing import NamedTuple

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.models import User
from games.models import prepared


class Login(NamedTuple):
    user_id: int
    session_key: str
    password: str  # the stored hash, to notice a change
    is_guest: bool
    bans_lifted: int

    def __repr__(self) -> str:
        return f"Login(user_id={self.user_id})"


def login_of(request: HttpRequest) -> Login | None:
    user, key = request.user, request.session.session_key
    if not isinstance(user, User) or not key:
        return None
    return Login(user.pk, key, user.password, user.is_guest, user.bans_lifted)


def login_by_cookie(session_key: str) -> Login | None:
    if not (session_key.isascii() and session_key.isalnum()):
        return None
    request = HttpRequest()
    request.session = SessionStore(session_key)
    request.user = auth.get_user(request)
    return login_of(request)


def is_current(login: Login) -> bool:
    """False after a logout, a password change, a ban or a deletion."""
    return prepared.is_logged_in(
        login.session_key, timezone.now(), login.user_id, login.password, login.bans_lifted
    )
