"""The channel layer of a site that runs as one process."""

import asyncio
import time
from typing import Any

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 10


class OneProcessLayer(InMemoryChannelLayer):
    """The stock layer sweeps every group, copies, and starts a task for each message it sends.

    Ours are immutable, so this one hands them straight over, and sweeps now and then.
    """

    def __init__(self, **options: Any) -> None:
        # A process has one channel for all its tables, and leaves groups by itself.
        super().__init__(**{"capacity": 100_000, "group_expiry": 10**9, **options})
        self._swept_at = time.monotonic()

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            if channel not in self.channels:
                self.channels[channel] = asyncio.Queue(self.capacity)
            if not self.channels[channel].full():
                self.channels[channel].put_nowait((time.time() + self.expiry, message))

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept_at > SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]

    def _remove_from_groups(self, channel: str) -> None:
        """One late message, as after a laptop's sleep, must not cut off every table."""
