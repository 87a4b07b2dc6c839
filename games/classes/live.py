"""Clears away stations that have ended, and games that were left at one."""

from games.live import runtime

from .services.stations import tidy

TIDY_SECONDS = 60


@runtime.on_start
def _start() -> None:
    runtime.chore(TIDY_SECONDS, tidy)
