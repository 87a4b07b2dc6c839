"""Keeps this process's presence leases in step with its sockets."""

import asyncio
import secrets
import time
from contextlib import suppress

from django.utils import timezone

from games.services.tables import pairing, presence
from games.services.tables.presence import Visit

from . import worker
from .hub import Hub
from .lanes import in_turn

EVERY_SECONDS = 1.0
RENEW_SECONDS = presence.LEASE.total_seconds() / 3
RELOAD_GRACE = 2.0  # a reload should not flash "away" at everyone


class PresenceKeeper:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._source = secrets.token_hex(8)
        self._leased: set[Visit] = set()
        self._missing_since: dict[Visit, float] = {}
        self._renewed_at = time.monotonic()
        self._looked_away: set[Visit] = set()
        self._is_urgent = asyncio.Event()

    def looked_away(self, visit: Visit) -> None:
        """With no grace, for someone who could be dealt in at any moment."""
        self._looked_away.add(visit)
        self._is_urgent.set()

    async def update(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(EVERY_SECONDS):
                await self._is_urgent.wait()
        self._is_urgent.clear()
        clock = time.monotonic()
        here = {visit for room in self._hub.rooms.values() for visit in room.visits(clock)}
        self._missing_since = {v: self._missing_since.get(v, clock) for v in self._leased - here}
        arrived = here - self._leased
        gone = {v for v, since in self._missing_since.items() if clock - since >= RELOAD_GRACE}
        gone, self._looked_away = gone | (self._looked_away - here), set()
        if clock - self._renewed_at >= RENEW_SECONDS:
            renewed = await worker.chores.run(presence.renew, self._source, timezone.now())
            self._renewed_at = clock
            if renewed < len(self._leased):  # some lapsed, as when the database was down
                arrived = here
        if arrived or gone:
            news = self._source, arrived, gone
            await in_turn(
                "presence", lambda: worker.chores.run(presence.update, *news, timezone.now())
            )
            self._leased = (self._leased | arrived) - gone
        await worker.chores.run(_act_on_leases)


def _act_on_leases() -> None:
    presence.sweep(timezone.now())
    pairing.pair_waiting(timezone.now())
