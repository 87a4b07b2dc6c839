"""Starts and stops the background work of a server process, on the server's own loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import Context

from django.db import Error
from django.utils import timezone

from games.alerts.courier import Courier
from games.alerts.services import outbox
from games.rounds.live import RENEW_SECONDS, ClubHub
from games.rounds.services.cups import advance_cups
from games.site import services as site_services
from games.site.services import clear_away, try_storing_a_move
from games.tables.live.hub import Hub, PresenceKeeper
from games.tables.live.lobby import LobbyRoom

from . import worker
from .scheduler import Scheduler

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 2
CUPS_SECONDS = 2
FORGET_FORMS_SECONDS = 20
CLEAN_UP_SECONDS = 1800  # also the wait for the first, so people can return after an outage
HEALTH_TIMEOUT = 5


class Runtime:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.scheduler = Scheduler()
        self.hub = Hub(self.scheduler.expect)
        self.presence = PresenceKeeper(self.hub)
        self.courier = Courier()
        self.clubs = ClubHub()
        self.lobby = LobbyRoom()
        jobs = (
            (0, self.hub.listen_forever),
            (0, self.hub.deliver_forever),
            (0, self.hub.publish_forever),
            (0, self.scheduler.run_forever),
            (CATCH_UP_SECONDS, self.hub.catch_up),
            (CATCH_UP_SECONDS, self.hub.ask_again),
            (0, self.presence.update),
            (0, self.courier.do_round),
            (0, self.clubs.refresh_next),
            (0, self.lobby.refresh_next),
            (RENEW_SECONDS, self.clubs.renew_leases),
            (CUPS_SECONDS, _advance_cups),
            (FORGET_FORMS_SECONDS, _forget_forms),
            (CLEAN_UP_SECONDS, _clean_up),
        )
        # Not the context of whichever request came first: its database state is its own.
        self.tasks = [self.loop.create_task(_repeat(*job), context=Context()) for job in jobs]

    async def stop(self) -> None:
        self.hub.close()
        self.clubs.close()
        self.lobby.close()
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)


_runtime: Runtime | None = None


def start() -> Runtime:
    """Call on the running loop, as often as you like."""
    global _runtime
    if _runtime is None or _runtime.loop.is_closed():
        _runtime = Runtime()
    return _runtime


async def stop() -> None:
    if _runtime is not None:
        await _runtime.stop()


async def health() -> dict[str, bool]:
    runtime = start()
    try:
        async with asyncio.timeout(HEALTH_TIMEOUT):
            await worker.chores.run(try_storing_a_move)
        database = True
    except (Error, TimeoutError):
        database = False
    return {
        "database": database,
        "channel_layer": await runtime.hub.layer_works(),
        "scheduler": runtime.scheduler.is_running,
    }


async def _repeat(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await job()
        except Exception as error:
            # A database that is down is no bug, and needs no traceback.
            is_bug = not isinstance(error, Error)
            logger.error("%s failed: %s", job.__qualname__, error, exc_info=is_bug)
            await asyncio.sleep(1)


async def _advance_cups() -> None:
    await worker.chores.run(advance_cups, timezone.now())


async def _forget_forms() -> None:
    await worker.chores.run(site_services.forget_old, timezone.now())


async def _clean_up() -> None:
    while await worker.chores.run(clear_away, timezone.now()):
        pass
    await worker.alerts.run(outbox.clear_away, timezone.now())
