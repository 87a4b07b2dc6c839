"""The part of alerts in what happens to a person, and at a table's page."""

from datetime import datetime
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import pgettext

from games.accounts.models import User
from games.models import Destination, Game
from games.people import signals as people
from games.people.services.guest_merge import move_rows, register_keys
from games.site import signals as site
from games.tables import signals as tables

from .queries import addresses as addresses_of
from .queries import alert_data, confirmed_addresses
from .services import destinations
from .views import arrive

# `merge` takes what matters of these.
register_keys(dropped=["games.Alert.user", "games.AlertSettings.user", "games.Destination.user"])


@receiver(people.merging)
def merge(guest: User, account: User, **signal: Any) -> None:
    if guest.is_child:
        move_rows("games.AlertSettings.user", guest, account)
    destinations.move_to_account(guest, account)


@receiver(people.devices_revoked)
def forget_devices(child: User, **signal: Any) -> None:
    destinations.forget_devices(child)


@receiver(people.sessions_ended)
def stop_in_those_browsers(session_keys: list[str], **signal: Any) -> None:
    destinations.lose(Destination.objects.filter(session_key__in=set(session_keys) - {""}))


@receiver(people.card_revoked)
def forget_address(user: User, issued_at: datetime, **signal: Any) -> None:
    """Or whoever found the card could go on getting in by mail."""
    destinations.lose(addresses_of(user).filter(created_at__gte=issued_at))


@receiver(people.finding_way_back)
def has_address(guest: User, **signal: Any) -> bool:
    return confirmed_addresses().filter(user=guest).exists()


@receiver(user_logged_out)
def stop_in_this_browser(request: HttpRequest, **signal: Any) -> None:
    """Whoever logs in next."""
    if key := request.session.session_key:
        destinations.follow_session(key, "")


@receiver(people.listing_belongings)
def belongings(guest: User, **signal: Any) -> str | None:
    has_any = Destination.objects.filter(user=guest).exists()
    return pgettext("what a guest has", "alerts") if has_any else None


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    return {"alerts": alert_data(user)}


@receiver(tables.opening_page)
def follow_alert(request: HttpRequest, game: Game, **signal: Any) -> HttpResponse | None:
    return arrive(request, game) if "seat" in request.GET else None


@receiver(site.building_worker)
def addresses(**signal: Any) -> dict[str, str]:
    return {"alerts": reverse("alerts"), "subscribe": reverse("alerts-subscribe")}
