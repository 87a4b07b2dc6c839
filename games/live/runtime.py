"""The background work of a server process. Each subject hands in its own with `on_start`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from contextvars import Context
from datetime import datetime
from functools import wraps
from typing import Any, TypeVar, cast

from django.db import Error
from django.utils import timezone

from . import worker

logger = logging.getLogger(__name__)

_T = TypeVar("_T")
_Starter = TypeVar("_Starter", bound=Callable[[], object])

checks: dict[str, Callable[[], Awaitable[bool]]] = {}  # what /healthz reports, by name
on_stop = ExitStack()

_started: dict[Callable[[], object], Any] = {}
_tasks: set[asyncio.Task[None]] = set()
_loop: asyncio.AbstractEventLoop | None = None


def on_start(starter: _Starter) -> _Starter:
    """Has a function or a class called once, on the server's loop."""
    _started[starter] = None
    return starter


def start() -> None:
    """Call on the running loop, as often as you like."""
    global _loop
    if _loop is None or _loop.is_closed():
        _loop = asyncio.get_running_loop()
        for starter in _started:
            _started[starter] = starter()


def get(starter: Callable[[], _T]) -> _T:
    """What it gave in this process."""
    start()
    return cast(_T, _started[starter])


async def stop() -> None:
    on_stop.close()
    for task in _tasks:
        task.cancel()
    await asyncio.gather(*_tasks, return_exceptions=True)


async def health() -> dict[str, bool]:
    start()
    return {name: await check() for name, check in sorted(checks.items())}


def repeat(
    seconds: float, job: Callable[[], Awaitable[object]], goes_on: Callable[[], bool] = lambda: True
) -> asyncio.Task[None]:
    """Waits that long before each time. A failure is logged, and the job goes on."""

    async def run() -> None:
        while goes_on():
            await asyncio.sleep(seconds)
            try:
                await job()
            except Exception as error:
                # A database that is down is no bug, and needs no traceback.
                is_bug = not isinstance(error, Error)
                logger.error("%s failed: %s", job.__qualname__, error, exc_info=is_bug)
                await asyncio.sleep(1)

    # Not the context of whichever request came first: its database state is its own.
    _tasks.add(task := asyncio.create_task(run(), context=Context()))
    task.add_done_callback(_tasks.discard)
    return task


def chore(
    seconds: float, service: Callable[[datetime], object], thread: worker.Worker = worker.chores
) -> None:
    """Repeats a service that takes the time."""
    repeat(seconds, wraps(service)(lambda: thread.run(service, timezone.now())))


async def woken(event: asyncio.Event, seconds: float) -> None:
    """Waits for the event, but no longer than that, and clears it."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    event.clear()
