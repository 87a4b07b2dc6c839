"""Keeps this process's presence leases in step with its sockets."""

import secrets
import time

from django.utils import timezone

from games.services import presence
from games.services.presence import Visit

from . import worker
from .hub import Hub

RENEW_SECONDS = presence.LEASE.total_seconds() / 3
RELOAD_GRACE = 2.0  # a reload should not flash "away" at everyone


class Attendance:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._source = secrets.token_hex(8)
        self._leased: set[Visit] = set()
        self._missing_since: dict[Visit, float] = {}
        self._renewed_at = time.monotonic()

    async def take(self) -> None:
        clock = time.monotonic()
        here = {visit for room in self._hub.rooms.values() for visit in room.visits()}
        self._missing_since = {v: self._missing_since.get(v, clock) for v in self._leased - here}
        arrived = here - self._leased
        gone = {v for v, since in self._missing_since.items() if clock - since >= RELOAD_GRACE}
        is_renewing = clock - self._renewed_at >= RENEW_SECONDS
        if is_renewing:
            renewed = await worker.chores.run(presence.renew, self._source, timezone.now())
            self._renewed_at = clock
            if renewed < len(self._leased):  # some lapsed, as when the database was down
                arrived = here
        if arrived or gone:
            await worker.chores.run(presence.update, self._source, arrived, gone, timezone.now())
            self._leased = (self._leased | arrived) - gone
        if is_renewing:
            await worker.chores.run(presence.sweep, timezone.now())
