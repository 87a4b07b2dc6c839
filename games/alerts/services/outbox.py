"""Turns waiting seats into deliveries, and hands each delivery to one sender."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import Error, transaction
from django.utils import translation

from games.alerts.queries import (
    TIME_TO_CONFIRM,
    destinations_for,
    occasion,
    seats_to_look_at,
    tables_to_look_at,
)
from games.models import OPEN, Alert, Delivery, Destination
from games.tables.queries.table import seats_of
from games.tables.services.locking import lock
from games.tools.errors import NoSuchTable
from games.tools.write_locks import writing

from . import mail, messages, push
from .destinations import lose
from .messages import Outcome

logger = logging.getLogger(__name__)

BATCH = 100
AT_ONCE = 8  # for each service, so that a stuck one leaves the others their threads
LEASE = timedelta(minutes=2)  # after which a sender is taken to have died
RETRY_AFTER = (
    timedelta(seconds=30),
    timedelta(minutes=5),
    timedelta(minutes=30),
    timedelta(hours=2),
)


class Parcel(NamedTuple):
    delivery: Delivery
    service: str
    send: Callable[[], Outcome]  # it may be slow, and it uses no database


def fill(now: datetime) -> None:
    for code in tables_to_look_at(now):
        with suppress(NoSuchTable):
            _fill_for(code, now)


def take(now: datetime, under_way: Mapping[str, int]) -> list[Parcel]:
    """Claim what is due. `under_way` counts the caller's unfinished parcels for each service."""
    due = Delivery.objects.filter(due_at__lte=now)
    if not due.exists():
        return []
    busy, parcels = Counter(under_way), []
    full = [service for service, count in busy.items() if count >= AT_ONCE]
    due = due.exclude(destination__service__in=full)
    related = due.select_related("destination__user", "alert__seat__game")
    for delivery in related.order_by("due_at")[:BATCH]:
        service = delivery.destination.service
        if busy[service] >= AT_ONCE or not _claim(delivery, now):
            continue
        try:
            send = _prepare(delivery)
        except Error:
            break  # its lease brings it back, and those before it must still go
        except Exception:
            logger.exception("An alert could not be written")
            send = None
        if send:
            busy[service] += 1
            parcels.append(Parcel(delivery, service, send))
        else:
            settle(delivery, Outcome.REFUSED, now)
    return parcels


@writing()
def settle(delivery: Delivery, outcome: Outcome, now: datetime) -> None:
    row = Delivery.objects.filter(pk=delivery.pk)
    if outcome == Outcome.GONE:
        lose(Destination.objects.filter(pk=delivery.destination_id))
    elif outcome == Outcome.HELD:
        attempts = min(delivery.attempts, len(RETRY_AFTER))
        row.update(attempts=attempts, due_at=now + RETRY_AFTER[attempts - 1])
    elif outcome == Outcome.TRY_AGAIN and delivery.attempts <= len(RETRY_AFTER):
        row.update(due_at=now + RETRY_AFTER[delivery.attempts - 1])
    else:
        row.delete()


@writing()
def clear_away(now: datetime) -> None:
    Alert.objects.exclude(seat__game__status__in=OPEN).delete()
    Destination.objects.filter(is_confirmed=False, created_at__lte=now - TIME_TO_CONFIRM).delete()


@transaction.atomic
def _fill_for(code: str, now: datetime) -> None:
    """Under the game's lock, so that of several processes only the first finds anything new."""
    game = lock(code)
    waiting = set(seats_to_look_at(now).filter(game=game).values_list("pk", flat=True))
    seats = seats_of(game)
    told: set[Destination] = set()  # several seats may lead to one device
    for seat in seats:
        if seat.pk not in waiting or seat.user is None:
            continue
        alert = Alert.objects.filter(seat=seat).first() or Alert(seat=seat)
        news = occasion(game, seats, seat)
        is_new = news not in ("", alert.occasion)
        alert.user, alert.revision = seat.user, game.revision
        alert.occasion = news or alert.occasion
        alert.save()
        if is_new:
            alert.deliveries.all().delete()
            for destination in set(destinations_for(seat.user)) - told:
                alert.deliveries.create(destination=destination, due_at=now)
                told.add(destination)


@writing()
def _claim(delivery: Delivery, now: datetime) -> bool:
    as_read = Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts)
    delivery.attempts += 1
    return bool(as_read.update(attempts=delivery.attempts, due_at=now + LEASE))


def _prepare(delivery: Delivery) -> Callable[[], Outcome] | None:
    """None if the alert is no longer true, or no longer wanted there."""
    alert, destination = delivery.alert, delivery.destination
    game = alert.seat.game
    seats = seats_of(game)
    seat = next((seat for seat in seats if seat.pk == alert.seat_id), None)
    if (
        delivery.attempts > len(RETRY_AFTER) + 1
        or seat is None
        or seat.user is None
        or occasion(game, seats, seat) != alert.occasion
        or destination not in destinations_for(seat.user)
    ):
        return None
    with translation.override(messages.language_of(destination)):
        message = messages.message(alert.occasion, game, seats, seat, destination)
        prepare = mail.prepare if destination.is_mail else push.prepare
        return prepare(destination, message)
