"""Sends alerts. Each goes on a thread of its own, which nothing waits for, not even a shutdown."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from threading import Thread

from django.utils import timezone

from games.alerts.services.messages import Outcome
from games.live import runtime, worker

from .services import outbox
from .signals import alert_tried

logger = logging.getLogger(__name__)

EVERY_SECONDS = 3.0
CLEAR_AWAY_SECONDS = 1800


@runtime.on_start
class Courier:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._under_way: Counter[str] = Counter()
        self._ended: list[tuple[outbox.Parcel, Outcome]] = []
        self._has_news = asyncio.Event()
        self._filled_at = time.monotonic()
        runtime.repeat(0, self.do_round)
        runtime.chore(CLEAR_AWAY_SECONDS, outbox.clear_away, worker.alerts)

    async def do_round(self) -> None:
        await runtime.woken(self._has_news, EVERY_SECONDS)
        await self._settle()
        for parcel in await worker.alerts.run(self._collect, dict(self._under_way)):
            Thread(target=self._send, args=[parcel], name="alert", daemon=True).start()
            self._under_way[parcel.service] += 1

    async def _settle(self) -> None:
        """An outcome is kept until it is stored, or its alert would be sent again."""
        while self._ended:
            parcel, outcome = self._ended[0]
            await worker.alerts.run(outbox.settle, parcel.delivery, outcome, timezone.now())
            del self._ended[0]

    def _collect(self, under_way: dict[str, int]) -> list[outbox.Parcel]:
        if time.monotonic() - self._filled_at >= EVERY_SECONDS:
            self._filled_at = time.monotonic()
            outbox.fill(timezone.now())
        return outbox.take(timezone.now(), under_way)

    def _send(self, parcel: outbox.Parcel) -> None:
        try:
            outcome = parcel.send()
        except Exception:
            logger.exception("An alert could not be sent")
            outcome = Outcome.REFUSED
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._end, parcel, outcome)

    def _end(self, parcel: outbox.Parcel, outcome: Outcome) -> None:
        self._under_way[parcel.service] -= 1
        self._ended.append((parcel, outcome))
        self._has_news.set()
        alert_tried.send(None, is_mail=parcel.delivery.destination.is_mail, outcome=outcome)
