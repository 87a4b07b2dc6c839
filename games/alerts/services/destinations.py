"""Choosing when and where to be told: by mail, or in a browser."""

from collections.abc import Mapping
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.alerts.queries import (
    addresses,
    live_addresses,
    may_subscribe,
    settings_of,
    subscriptions,
)
from games.models import AlertSettings, ChildAlerts, Destination
from games.models.alerts import MAIL
from games.people.queries.household import child_of
from games.people.services.devices import cancel_code
from games.tools import limits, site_settings
from games.tools.errors import BadInput, Gone, NotAllowed, Refused
from games.tools.mail import refusal
from games.tools.write_locks import writing

from . import mail, messages
from .push import are_browser_keys, known_endpoint


def lock_settings(user: User) -> None:
    """Until the transaction ends, so that one person's changes take turns."""
    AlertSettings.objects.update_or_create(user=user)


@writing()
def answer_offer(user: User) -> None:
    """Tables offer alerts no more. It locks the row too."""
    AlertSettings.objects.update_or_create(user=user, defaults={"has_answered_offer": True})


@writing()
def lose(lost: QuerySet[Destination]) -> None:
    """For subscriptions that have ended without their people's say, who are offered another."""
    AlertSettings.objects.filter(user__in=lost.values("user")).update(has_answered_offer=False)
    lost.delete()


@writing()
def direct_childrens_alerts(guardian: User, choices: Mapping[int, str]) -> None:
    """By the child's id. All are saved, or none."""
    for child_id, choice in choices.items():
        child = child_of(guardian, child_id)
        if choice not in ChildAlerts.values:
            raise BadInput(_("Pick where the alerts should go."))
        if choice == settings_of(child).child_alerts:
            continue
        AlertSettings.objects.update_or_create(
            user=child, defaults={"child_alerts": choice, "has_answered_offer": False}
        )
        if choice != ChildAlerts.OWN_DEVICE:
            forget_devices(child)


@writing()
def stop(destination_id: int) -> None:
    """A guest's address may be their only way back, so it stays, and gets no more alerts."""
    stopped = Destination.objects.filter(pk=destination_id)
    if not stopped.filter(service=MAIL, is_confirmed=True, user__is_guest=True).update(
        is_muted=True
    ):
        stopped.delete()


@writing()
def forget_devices(user: User) -> None:
    """For a child whose device is taken away, or who becomes an account."""
    subscriptions(user).delete()


@writing()
def move_to_account(guest: User, account: User) -> None:
    """An address that the account has confirmed wins over the guest's."""
    if settings_of(guest).has_answered_offer:
        answer_offer(account)
    subscriptions(guest).update(user=account)
    addresses = Destination.objects.filter(service=MAIL)
    if not addresses.filter(user=account, is_confirmed=True).exists():
        if addresses.filter(user=guest).exists():
            addresses.filter(user=account).delete()
        addresses.filter(user=guest).update(user=account)
    Destination.objects.filter(user=guest).delete()


# An email address for alerts, which gets none until its reader has confirmed it.


LONGEST_ADDRESS = 254


def ask_to_confirm(user: User, typed: str, origin: str, network: str) -> Destination:
    """An earlier address goes on getting alerts until this one is confirmed."""
    if not site_settings.sends_mail():
        raise Refused(_("This site is not set up to send email."))
    address = clean_address(typed)
    if known := addresses(user).filter(is_confirmed=True, address__iexact=address).first():
        addresses(user).filter(pk=known.pk).update(is_muted=False)
        return known
    limits.OWN_CONFIRMATIONS.spend(user.pk)
    limits.CONFIRMATIONS.spend(network)
    limits.CONFIRMATIONS_TO_ONE_ADDRESS.spend(mailbox(address))
    pending = _store(user, address, origin)
    if fault := mail.send_confirmation(pending):
        stop(pending.pk)
        raise refusal(fault)
    answer_offer(user)
    return pending


def address_of_link(token: str) -> Destination | None:
    number = messages.destination_id(messages.CONFIRM, token)
    if number is None:
        return None
    found = live_addresses().filter(pk=number, user__is_active=True, is_muted=False)
    return found.select_related("user").first()


@writing()
def confirm_address(address: Destination) -> None:
    answer_offer(address.user)
    own = Destination.objects.filter(user=address.user, service=MAIL)
    if not own.filter(pk=address.pk).exists():
        raise Gone
    own.exclude(pk=address.pk).filter(is_confirmed=True).delete()
    own.filter(pk=address.pk).update(is_confirmed=True)


@writing()
def forget_address(user: User) -> None:
    Destination.objects.filter(user=user, service=MAIL).delete()
    cancel_code(user)  # which may have been mailed there


def clean_address(typed: str) -> str:
    address = typed.strip()
    try:
        validate_email(address)
        # Django allows quoted names and bare IP addresses, and the first could hide a header.
        is_plain = address.isprintable() and not set(address) & set('"[') and "=?" not in address
    except ValidationError:
        is_plain = False
    if not is_plain or len(address) > LONGEST_ADDRESS:
        raise BadInput(_("That does not look like an email address."))
    return address


def mailbox(address: str) -> str:
    """The same for the spellings that commonly reach one inbox."""
    name, _at, domain = address.lower().rpartition("@")
    return sha256(f"{name.partition('+')[0].replace('.', '')}@{domain}".encode()).hexdigest()


@writing()
def _store(user: User, address: str, origin: str) -> Destination:
    """A link confirms a row, so another address must never take that row over."""
    lock_settings(user)
    pending = Destination.objects.filter(user=user, service=MAIL, is_confirmed=False)
    pending.exclude(address=address).delete()
    fresh = {"language": get_language(), "origin": origin, "created_at": timezone.now()}
    return Destination.objects.update_or_create(
        user=user, service=MAIL, is_confirmed=False, address=address, defaults=fresh
    )[0]


# A browser's push subscription, which lasts as long as the login that made it.


MOST_DEVICES = 10  # another takes the place of the oldest


@writing()
def subscribe(
    user: User, session_key: str, origin: str, *, address: str, p256dh: str, auth: str
) -> Destination:
    if not may_subscribe(user):
        raise NotAllowed(_("That is for grown-ups."))
    endpoint = known_endpoint(address)
    if endpoint is None:
        raise BadInput(_("This site does not know your browser’s notification service."))
    if not are_browser_keys(p256dh, auth):
        raise BadInput(_("Your browser sent keys that cannot be used. Try again."))
    limits.SUBSCRIPTIONS.spend(user.pk)
    answer_offer(user)
    same_browser = Q(address=address) | Q(session_key=session_key)
    Destination.objects.filter(same_browser).exclude(service=MAIL).delete()
    for oldest in subscriptions(user).order_by("-pk")[MOST_DEVICES - 1 :]:
        oldest.delete()
    try:
        return Destination.objects.create(
            user=user,
            service=endpoint.service,
            address=address,
            is_confirmed=True,
            language=get_language() or "",
            origin=origin,
            session_key=session_key,
            p256dh=p256dh,
            auth=auth,
        )
    except IntegrityError:
        raise Refused(_("Someone else has just turned on alerts in this browser.")) from None


@writing()
def unsubscribe(user: User, session_key: str, *, everywhere: bool) -> None:
    own = subscriptions(user)
    (own if everywhere else own.filter(session_key=session_key)).delete()


def follow_session(old_key: str, new_key: str) -> None:
    """A browser's session has ended, or has a new key, as after signing up or a new password.

    If someone else has logged in, the subscription is silent, unless `move_to_account` takes it.
    """
    held = Destination.objects.filter(session_key=old_key)
    if not held.exists():
        return
    with writing():
        if new_key:
            held.update(session_key=new_key)
        else:
            lose(held)
