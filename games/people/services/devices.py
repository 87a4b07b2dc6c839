"""Letting a browser in with no password, by a code that works once, and logging it out again."""

import secrets
from datetime import timedelta

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Device, KeepOffer
from games.people import signals
from games.people.queries.devices import devices_of, open_codes, person_of_code
from games.tools.errors import Refused
from games.tools.write_locks import writing

from .children import lock_household, locked_child, require_not_banned

CODE_MINUTES = 10
MOST_DEVICES = 10  # of one grown-up. The oldest gives way


class CodeIsSpent(Refused):
    status = 410

    def __init__(self) -> None:
        super().__init__(_("This code has been used, or is too old. Ask for a new one."))


@writing()
def make_code(person: User, minutes: int = CODE_MINUTES) -> str:
    """For a child or a guest. It ends any earlier code, and leaves logged-in devices alone."""
    if person.is_child:
        require_not_banned(locked_child(person))
    else:
        lock_household(person.pk)
    Device.objects.filter(user=person).exclude(pk__in=devices_of(person)).delete()
    token, lifetime = secrets.token_hex(16), timedelta(minutes=minutes)
    Device.objects.create(user=person, token=token, expires_at=timezone.now() + lifetime)
    return token


@writing()
def use_code(token: str) -> User:
    """Whom to log in. Of two browsers that race with one code, one wins."""
    person = person_of_code(token)
    if person is None or not open_codes().filter(token=token).delete()[0]:
        raise CodeIsSpent
    return person


def cancel_code(person: User) -> None:
    """A device that has used it meanwhile stays logged in."""
    Device.objects.filter(user=person, used_at=None).delete()


@writing()
def note_device(person: User, session_key: str, kind: str = "", *, by_card: bool = False) -> None:
    if Device.objects.filter(user=person, session_key=session_key).exists():
        return
    now = timezone.now()
    Device.objects.create(
        user=person,
        token=secrets.token_hex(16),
        expires_at=now,
        used_at=now,
        session_key=session_key,
        kind=kind,
        by_card=by_card,
    )
    if not person.is_child:
        oldest = list(devices_of(person).reverse().values_list("pk", flat=True)[MOST_DEVICES:])
        log_out(person, Device.objects.filter(pk__in=oldest))


@writing()
def log_out(person: User, devices: QuerySet[Device]) -> None:
    """Their sockets notice that the session has gone."""
    if keys := list(devices.exclude(used_at=None).values_list("session_key", flat=True)):
        signals.sessions_ended.send(None, user=person, session_keys=keys)
        Session.objects.filter(pk__in=keys).delete()
        devices.delete()


@writing()
def shut_out(person: User, *, except_session: str | None = None, **which: bool) -> None:
    """Their devices, those that have put them aside for a login, and any code that is waiting.

    `which` is `by_card=True`, or nothing for all of them.
    """
    log_out(person, person.devices.filter(**which).exclude(session_key=except_session))
    KeepOffer.objects.filter(guest=person, **which).delete()
    cancel_code(person)


@writing()
def take_away(child: User) -> None:
    """Their sessions and sockets remember the old hash. A parent's remember the parent's."""
    locked_child(child)
    User.objects.filter(pk=child.pk).update(password=make_password(None))
    Device.objects.filter(user=child).delete()
    signals.devices_revoked.send(None, child=child)


def keep_logged_in(account: User, old_hash: str) -> None:
    """A child has become this account, and their devices stay logged in to it."""
    _log_in_afresh(account, old_hash, account)
    Device.objects.filter(user=account).delete()


def pass_to_twin(person: User, twin: User) -> None:
    """The two are one person, whose devices stay logged in."""
    _log_in_afresh(person, person.get_session_auth_hash(), twin)
    devices_of(person).update(user=twin)


def _log_in_afresh(person: User, old_hash: str, user: User) -> None:
    for device in devices_of(person):
        session = SessionStore(device.session_key)
        if session.get(HASH_SESSION_KEY) == old_hash:
            session[SESSION_KEY] = str(user.pk)
            session[HASH_SESSION_KEY] = user.get_session_auth_hash()
            session.save()
