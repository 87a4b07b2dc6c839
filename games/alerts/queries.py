"""Who is waited for, and where they can be told."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.accounts.models import User, household_of
from games.models import Alert, AlertSettings, ChildAlerts, Destination, Game, Seat, Status
from games.models.alerts import MAIL
from games.people.queries.acquaintance import kept_apart_from
from games.people.queries.household import parents_of
from games.tables.queries.integrity import sound_state
from games.tools import site_settings
from games.tools.errors import Damaged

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
    recipients = Q(user=user)
    if user.is_child:
        choice = settings_of(user).child_alerts
        if choice == ChildAlerts.NOWHERE:
            return []
        if choice == ChildAlerts.GUARDIAN:
            recipients = Q(user__in=parents_of(user.household_id), user__is_active=True)
    return list(_usable().filter(recipients).select_related("user"))


def may_be_reachable() -> Q:
    """Rows whose `user` has somewhere to be told. `destinations_for` has the last word."""
    people = _usable().values("user")
    children = AlertSettings.objects.filter(
        child_alerts=ChildAlerts.GUARDIAN,
        user__guardian__in=_usable().values_list(household_of("user")),
    )
    return Q(user__in=people.union(children.values("user")))


def subscriptions(user: User) -> QuerySet[Destination]:
    return Destination.objects.filter(user=user).exclude(service=MAIL)


def addresses(user: User) -> QuerySet[Destination]:
    """At most two: one that is confirmed, and one that still can be."""
    return live_addresses().filter(user=user)


def confirmed_addresses() -> QuerySet[Destination]:
    """Those that a mail could be sent to now."""
    found = Destination.objects.filter(service=MAIL, is_confirmed=True, user__is_active=True)
    return found.select_related("user") if site_settings.sends_mail() else found.none()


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
                "muted": destination.is_muted,
                "language": destination.language,
                "added": destination.created_at.isoformat(),
            }
            for destination in Destination.objects.filter(user=user).order_by("pk")
        ],
    }


def _usable() -> QuerySet[Destination]:
    confirmed = Destination.objects.filter(is_confirmed=True, is_muted=False)
    return confirmed if site_settings.sends_mail() else confirmed.exclude(service=MAIL)


# Which seats a table is waiting for, and why. It is read from the games, so moves pay nothing.


AWAY_FOR = timedelta(minutes=1)
SEATS_A_LOOK = 100
CHALLENGE, REMATCH = "challenge", "rematch"  # any other occasion is "turn NUMBER"


def tables_to_look_at(now: datetime) -> set[str]:
    """The codes of some games that have a seat to look at."""
    return set(seats_to_look_at(now).values_list("game__code", flat=True)[:SEATS_A_LOOK])


def seats_to_look_at(now: datetime) -> QuerySet[Seat]:
    """Those that may be due an alert, at games that have changed since the last look."""
    has_turn = Q(game__status=Status.PLAYING, game__turn=F("index"), game__due_at=None)
    is_asked = Q(game__status=Status.WAITING, is_ready=False)
    looked_at = Alert.objects.filter(seat=OuterRef("pk"), revision=OuterRef("game__revision"))
    return (
        Seat.objects.alias(since=Coalesce("presence_changed_at", "game__created_at"))
        .filter(may_be_reachable(), place=None, is_away=True, since__lte=now - AWAY_FOR)
        .filter(has_turn | is_asked, ~Exists(looked_at), game__turn_seconds=0)
        .order_by()
    )


def occasion(game: Game, seats: Sequence[Seat], seat: Seat) -> str:
    """What there is to tell this seat's person now, if anything."""
    if game.is_over or game.clock or not seat.is_away or seat.is_played_by_computer:
        return ""
    if game.is_paused:
        return ""
    if game.status == Status.WAITING:
        return _invitation(game, seats, seat)
    # Computers do not mind waiting, and nor does someone at the same screen.
    if game.turn != seat.index or not people_elsewhere(seats, seat):
        return ""
    try:
        state = sound_state(game, seats)
    except Damaged:
        return ""
    return f"turn {state.view.turns}" if state else ""


def people_elsewhere(seats: Sequence[Seat], seat: Seat) -> list[Seat]:
    """The seats that people still play on other devices."""
    return [
        other
        for other in seats
        if other.user_id and not other.resigned and _device(other) != _device(seat)
    ]


def inviter(game: Game, seats: Sequence[Seat], seat: Seat) -> Seat | None:
    ready = [other for other in people_elsewhere(seats, seat) if other.is_ready]
    return min(ready, key=lambda other: other.user_id != game.host_id, default=None)


def _invitation(game: Game, seats: Sequence[Seat], seat: Seat) -> str:
    by = inviter(game, seats, seat)
    if seat.is_ready or by is None or seat.user is None or by.user_id in kept_apart_from(seat.user):
        return ""
    if Game.objects.filter(rematch=game).exists():
        return REMATCH
    return CHALLENGE if game.table_kind.starts_when_ready else ""


def _device(seat: Seat) -> int | None:
    return seat.device_id or seat.user_id
