"""The chores that belong to no one subject, and the check that the database takes a write."""

import asyncio

from django.db import Error
from django.utils import timezone

from games.live import runtime, worker
from games.tools import site_settings

from .services import clear_away, forget_old_submissions, store_outcomes, try_storing_a_move

SETTINGS_SECONDS = 1
FORGET_FORMS_SECONDS = 20
CLEAN_UP_SECONDS = 1800  # also the wait for the first, so people can return after an outage
HEALTH_TIMEOUT = 5


@runtime.on_start
def _start() -> None:
    runtime.repeat(SETTINGS_SECONDS, _read_settings)
    runtime.chore(SETTINGS_SECONDS, store_outcomes)
    runtime.chore(FORGET_FORMS_SECONDS, forget_old_submissions)
    runtime.repeat(CLEAN_UP_SECONDS, _clean_up)
    runtime.checks["database"] = _database_works


async def _read_settings() -> None:
    await worker.chores.run(site_settings.refresh)


async def _clean_up() -> None:
    while await worker.chores.run(clear_away, timezone.now()):
        pass


async def _database_works() -> bool:
    try:
        async with asyncio.timeout(HEALTH_TIMEOUT):
            await worker.chores.run(try_storing_a_move)
    except (Error, TimeoutError):
        return False
    return True
