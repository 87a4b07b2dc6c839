"""Giving a child a device of their own, by a code that works once, and taking it away."""

import secrets
from datetime import timedelta

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import ChildDevice
from games.people import signals
from games.people.queries.household import child_of_code, devices_of, open_codes
from games.tools.errors import Refused
from games.tools.write_locks import writing

from .children import locked_child, require_not_banned

CODE_MINUTES = 10


class CodeIsSpent(Refused):
    status = 410

    def __init__(self) -> None:
        super().__init__(_("This code has been used, or is too old. Ask for a new one."))


@writing()
def make_code(child: User) -> str:
    """It ends any earlier code, and leaves devices that are logged in alone."""
    require_not_banned(locked_child(child))
    stale = ChildDevice.objects.filter(child=child).exclude(pk__in=devices_of(child))
    stale.delete()
    token, lifetime = secrets.token_hex(16), timedelta(minutes=CODE_MINUTES)
    ChildDevice.objects.create(child=child, token=token, expires_at=timezone.now() + lifetime)
    return token


@writing()
def use_code(token: str) -> User:
    """The child to log in. Of two browsers that race with one code, one wins."""
    child = child_of_code(token)
    if child is None or not open_codes().filter(token=token).update(used_at=timezone.now()):
        raise CodeIsSpent
    return child


def cancel_code(child: User) -> None:
    """A device that has used it meanwhile stays logged in."""
    ChildDevice.objects.filter(child=child, used_at=None).delete()


def note_session(token: str, session_key: str) -> None:
    ChildDevice.objects.filter(token=token).update(session_key=session_key)


@writing()
def take_away(child: User) -> None:
    """Their sessions and sockets remember the old hash. A guardian's remember the guardian's."""
    locked_child(child)
    User.objects.filter(pk=child.pk).update(password=make_password(None))
    ChildDevice.objects.filter(child=child).delete()
    signals.devices_revoked.send(None, child=child)


def keep_logged_in(account: User, old_hash: str) -> None:
    """A child has become this account, and their devices stay logged in to it."""
    _log_in_afresh(account, old_hash, account)
    ChildDevice.objects.filter(child=account).delete()


def pass_to_twin(child: User, twin: User) -> None:
    """The two are one child, whose devices stay logged in."""
    _log_in_afresh(child, child.get_session_auth_hash(), twin)
    devices_of(child).update(child=twin)


def _log_in_afresh(child: User, old_hash: str, user: User) -> None:
    for device in devices_of(child):
        session = SessionStore(device.session_key)
        if session.get(HASH_SESSION_KEY) == old_hash:
            session[SESSION_KEY] = str(user.pk)
            session[HASH_SESSION_KEY] = user.get_session_auth_hash()
            session.save()
