"""Where a person's alerts go."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.accounts.models import User
from games.models import AlertSettings, ChildAlerts, Destination
from games.models.alerts import MAIL

TIME_TO_CONFIRM = timedelta(days=3)


def settings_of(user: User) -> AlertSettings:
    return AlertSettings.objects.filter(user=user).first() or AlertSettings(user=user)


def may_subscribe(user: User) -> bool:
    """A child may only on a device of their own, and only if their guardian has said so."""
    if not user.is_child:
        return True
    if user.is_pupil or user.is_on_guardians_device:
        return False
    return settings_of(user).child_alerts == ChildAlerts.OWN_DEVICE


def destinations_for(user: User) -> list[Destination]:
    """Where an alert about this person goes."""
    if not user.is_active or (user.guardian and not user.guardian.is_active):
        return []
    recipient = user.pk
    if user.is_child:
        choice = settings_of(user).child_alerts
        if choice == ChildAlerts.NOWHERE:
            return []
        if choice == ChildAlerts.GUARDIAN:
            recipient = user.household_id
    return list(_usable().filter(user=recipient).select_related("user"))


def may_be_reachable() -> Q:
    """Rows whose `user` has somewhere to be told. `destinations_for` has the last word."""
    people = _usable().values("user")
    children = AlertSettings.objects.filter(
        child_alerts=ChildAlerts.GUARDIAN, user__guardian__in=people
    )
    return Q(user__in=people.union(children.values("user")))


def subscriptions(user: User) -> QuerySet[Destination]:
    return Destination.objects.filter(user=user).exclude(service=MAIL)


def addresses(user: User) -> QuerySet[Destination]:
    """At most two: one that is confirmed, and one that still can be."""
    return live_addresses().filter(user=user)


def live_addresses() -> QuerySet[Destination]:
    is_fresh = Q(created_at__gt=timezone.now() - TIME_TO_CONFIRM)
    return Destination.objects.filter(Q(is_confirmed=True) | is_fresh, service=MAIL)


def alert_data(user: User) -> dict[str, Any]:
    """For a download. A subscription's address and keys would let its reader send to it."""
    chosen = settings_of(user)
    return {
        "answered_offer": chosen.has_answered_offer,
        **({"sent_to": str(chosen.child_alerts)} if user.is_child else {}),
        "destinations": [
            {
                "service": destination.service,
                **({"address": destination.address} if destination.is_mail else {}),
                "confirmed": destination.is_confirmed,
                "language": destination.language,
                "added": destination.created_at.isoformat(),
            }
            for destination in Destination.objects.filter(user=user).order_by("pk")
        ],
    }


def _usable() -> QuerySet[Destination]:
    confirmed = Destination.objects.filter(is_confirmed=True)
    return confirmed if settings.TRASH_MAIL_CONFIGURED else confirmed.exclude(service=MAIL)
