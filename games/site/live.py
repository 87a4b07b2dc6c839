"""The chores that belong to no one subject, and the check that the database takes a write."""

import asyncio

from django.db import Error
from django.utils import timezone

from games.live import runtime, worker

from .services import clear_away, forget_old_submissions, try_storing_a_move

FORGET_FORMS_SECONDS = 20
CLEAN_UP_SECONDS = 1800  # also the wait for the first, so people can return after an outage
HEALTH_TIMEOUT = 5


@runtime.on_start
def _start() -> None:
    runtime.chore(FORGET_FORMS_SECONDS, forget_old_submissions)
    runtime.repeat(CLEAN_UP_SECONDS, _clean_up)
    runtime.checks["database"] = _database_works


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
