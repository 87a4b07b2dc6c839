"""Who is behind a request or a socket, and whether they still are."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.models import User
from games.accounts.sessions import SessionStore
from games.models import prepared
from games.statements import WrittenOnce

CHOSEN_CHILD = "games.chosen_child"  # in a guardian's session


class Login(NamedTuple):
    user_id: int  # who is playing
    session_key: str
    password: str  # the stored hash of `device_id`, to notice a change
    is_guest: bool
    bans_lifted: int
    device_id: int  # who is logged in: the same person, or the guardian of a chosen child
    is_child: bool
    preferences: str = ""  # of `user_id`, as stored

    def __repr__(self) -> str:
        return f"Login(user_id={self.user_id})"


def person_of(request: HttpRequest) -> User | AnonymousUser:
    """Whoever is logged in, or the child whom they have chosen on this device."""
    user = auth.get_user(request)
    if not isinstance(user, User) or not (chosen := request.session.get(CHOSEN_CHILD)):
        return user
    child = _child.first(user.pk, chosen)
    if child is None:
        return user
    child.guardian, child.is_on_guardians_device = user, True
    return child


@WrittenOnce
def _child(guardian_id: int, child_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=child_id, guardian=guardian_id, is_active=True)


def device_owner(user: User) -> User:
    return user.guardian if user.guardian and user.is_on_guardians_device else user


def login_of(request: HttpRequest) -> Login | None:
    user, key = request.user, request.session.session_key
    if not isinstance(user, User) or not key:
        return None
    owner = device_owner(user)
    return Login(
        user.pk,
        key,
        owner.password,
        user.is_guest,
        owner.bans_lifted,
        owner.pk,
        user.is_child,
        user.preferences,
    )


def login_by_cookie(session_key: str) -> Login | None:
    return person_by_cookie(session_key)[1]


def person_by_cookie(session_key: str) -> tuple[User | None, Login | None]:
    if not (session_key.isascii() and session_key.isalnum()):
        return None, None
    request = HttpRequest()
    request.session = SessionStore(session_key)
    request.user = person = person_of(request)
    return person if isinstance(person, User) else None, login_of(request)


def is_current(login: Login) -> bool:
    """False after a logout, a password change, a ban, a deletion, or a child's moving out."""
    return prepared.is_logged_in(login, timezone.now())


def current_among(logins: Collection[Login]) -> set[Login]:
    """`is_current` for many, in two queries."""
    live = Session.objects.filter(expire_date__gt=timezone.now())
    keys = set(live.filter(pk__in={one.session_key for one in logins}).values_list("pk", flat=True))
    ids = {pk for one in logins for pk in (one.user_id, one.device_id)}
    people = User.objects.filter(pk__in=ids, is_active=True)
    rows = people.values_list("pk", "password", "bans_lifted", "guardian")
    owners = {row[:3] for row in rows}
    children = {(row[0], row[3]) for row in rows}
    return {
        one
        for one in logins
        if one.session_key in keys
        and (one.device_id, one.password, one.bans_lifted) in owners
        and (one.user_id == one.device_id or (one.user_id, one.device_id) in children)
    }
