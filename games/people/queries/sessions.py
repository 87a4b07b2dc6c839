"""Who is behind a request or a socket, and whether they still are."""

import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.models import User, household_of, unbanned
from games.accounts.sessions import session_key_in
from games.site.queries import is_closed_by_a_ban, is_let_in
from games.tools.errors import NotAllowed, NotForChildren

# In a guardian's session. Only the gate takes it out, whatever becomes of the child.
CHOSEN_CHILD = "games.chosen_child"
# There too: the code of a table at which they have seated only their children.
SHARED_TABLE = "games.shared_table"
# In a child's session: what they have chosen for now, over what their grown-up set.
FOR_NOW = "games.for_now"
# In a pupil's: a class's station made it. Templates read it, so it has no dot.
AT_STATION = "is_at_station"
# It says that a child has this browser, and outlasts their session.
CHILD_COOKIE = f"{settings.TRASH_COOKIE_PREFIX}child"


class Login(NamedTuple):
    user_id: int  # who is playing
    session_key: str
    password: str  # the stored hash of `device_id`, to notice a change
    is_guest: bool
    bans_lifted: int
    device_id: int  # who is logged in: the same person, or a parent of a chosen child
    screen_id: int | None  # as `User` has it
    is_child: bool
    preferences: str = ""  # of `user_id`, as stored
    # A socket's: its session as stored. While that is the same, the device has not changed hands.
    session_data: str = ""

    def __repr__(self) -> str:
        return f"Login(user_id={self.user_id})"


def person_of(request: HttpRequest) -> User | AnonymousUser:
    """Whoever is logged in, or the child whom they have chosen. Nobody, if that child has gone."""
    owner = auth.get_user(request)
    return (_player(owner, request.session) if isinstance(owner, User) else None) or AnonymousUser()


def _player(owner: User, session: SessionBase) -> User | None:
    person = owner
    if CHOSEN_CHILD in session:
        children = owner.own_children.filter(unbanned())
        if (child := children.filter(pk=session[CHOSEN_CHILD]).first()) is None:
            return None
        child.chosen_by = owner
        person = child
    person.is_at_station = AT_STATION in session
    if person.is_child and FOR_NOW in session:
        for field, (value, instead_of, until) in session[FOR_NOW].items():
            if getattr(person, field) == instead_of and time.time() < until:
                setattr(person, field, value)
    return person


def device_owner(user: User) -> User:
    return user.chosen_by or user


def was_handed_to_child(session: SessionBase, cookies: Mapping[str, str]) -> bool:
    """And no grown-up has passed the gate since."""
    return bool(cookies.get(CHILD_COOKIE)) or CHOSEN_CHILD in session


def login_of(request: HttpRequest) -> Login | None:
    user, key = request.user, request.session.session_key
    return _login(user, key) if isinstance(user, User) and key else None


def _login(user: User, session_key: str, session_data: str = "") -> Login:
    owner = device_owner(user)
    return Login(
        user.pk,
        session_key,
        owner.password,
        user.is_guest,
        owner.bans_lifted,
        owner.pk,
        user.screen_id,
        user.is_child,
        user.preferences,
        session_data,
    )


def person_on_socket(
    cookies: Mapping[str, str], table_code: str = ""
) -> tuple[User | None, Login | None]:
    """Refuses a child's device that nobody is on, and a stranger whom the site keeps out."""
    user, login, has_chosen = _read_session(session_key_in(cookies))
    if user is None:
        if has_chosen or cookies.get(CHILD_COOKIE):
            raise NotForChildren
        # A table's address is its link, which needs no invitation.
        if not is_let_in(None, cookies) and (not table_code or is_closed_by_a_ban(table_code)):
            raise NotAllowed
    return user, login


def login_by_cookie(session_key: str) -> Login | None:
    return _read_session(session_key)[1]


def person_of_session(session_key: str) -> tuple[User | None, Login | None]:
    return _read_session(session_key)[:2]


def _read_session(key: str) -> tuple[User | None, Login | None, bool]:
    """Asks as a page does, of a copy that is never saved. Last comes whether it chose a child."""
    data = _live_sessions([key]).get(key, "") if key.isascii() and key.isalnum() else ""
    request = HttpRequest()
    request.session = session = SessionStore()
    if data:
        session.update(session.decode(data))
    has_chosen = CHOSEN_CHILD in session  # Django empties a session that has ended
    user = person_of(request)
    if isinstance(user, User):
        return user, _login(user, key, data), has_chosen
    return None, None, has_chosen


def _live_sessions(keys: Collection[str]) -> dict[str, str]:
    live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    return dict(live.values_list("pk", "session_data"))


def login_now(login: Login) -> Login | None:
    """Whoever has that device by now, so that a socket has no rights that a page would not.

    None after a logout, a password change, a ban, a deletion, or a child's moving out.
    """
    return login if is_current(login) else login_by_cookie(login.session_key)


def is_current(login: Login) -> bool:
    return login in current_among([login])


def current_among(logins: Collection[Login]) -> set[Login]:
    """Those that still hold, for the same person, in two queries."""
    sessions = _live_sessions({one.session_key for one in logins})
    ids = {pk for one in logins for pk in (one.user_id, one.device_id)}
    people = User.objects.filter(unbanned(), pk__in=ids)
    rows = people.values_list("pk", "password", "bans_lifted", household_of())
    owners = {row[:3] for row in rows}
    households = {row[0]: row[3] for row in rows}
    return {
        one
        for one in logins
        if one.session_key in sessions
        and _is_in_same_hands(one, sessions[one.session_key])
        and (one.device_id, one.password, one.bans_lifted) in owners
        and households.get(one.user_id) == households[one.device_id]
    }


def _is_in_same_hands(login: Login, session_data: str) -> bool:
    if session_data == login.session_data:
        return True
    player: int = SessionStore().decode(session_data).get(CHOSEN_CHILD, login.device_id)
    return player == login.user_id
