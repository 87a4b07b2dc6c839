"""Sleeps until the next stored due time, and then does what is due."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import datetime

from django.db import Error
from django.utils import timezone

from . import worker
from .runtime import woken

logger = logging.getLogger(__name__)

LONGEST_SLEEP = 1.0  # another process may set a due time, and then die
STALLED_AFTER = 30.0
CLOCK_JUMP = 5.0


class Scheduler:
    def __init__(
        self,
        run_due: Callable[[datetime], datetime | None],
        restart_clocks: Callable[[datetime], object],
    ) -> None:
        """`run_due` gives the next due time. Clocks restart after an outage or a jump in time."""
        self._run_due, self._restart_clocks = run_due, restart_clocks
        self._wake = asyncio.Event()
        self._wakes_at = 0.0
        self._ran_at = time.monotonic()
        self._clock_offset = time.time() - time.monotonic()

    async def is_running(self) -> bool:
        return time.monotonic() - self._ran_at < STALLED_AFTER

    def expect(self, due_at: float) -> None:
        if due_at < self._wakes_at:
            self._wakes_at = due_at
            self._wake.set()

    async def run_forever(self) -> None:
        was_down = True
        while True:
            self._wakes_at = time.time() + LONGEST_SLEEP
            try:
                if self._clock_has_jumped() or was_down:
                    await worker.chores.run(self._restart_clocks, timezone.now())
                if next_due := await worker.moves.run(lambda: self._run_due(timezone.now())):
                    self.expect(next_due.timestamp())
                was_down, self._ran_at = False, time.monotonic()
            except Error as error:
                logger.error("The scheduler cannot reach the database: %s", error)
                was_down, self._wakes_at = True, time.time() + LONGEST_SLEEP
            await self._sleep()

    def _clock_has_jumped(self) -> bool:
        before, self._clock_offset = self._clock_offset, time.time() - time.monotonic()
        return abs(self._clock_offset - before) > CLOCK_JUMP

    async def _sleep(self) -> None:
        while (seconds := self._wakes_at - time.time()) > 0:
            await woken(self._wake, min(seconds, LONGEST_SLEEP))
            if seconds > LONGEST_SLEEP:
                return  # the system's clock was set back
