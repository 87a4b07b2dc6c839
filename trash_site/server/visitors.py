"""Each visitor reads one page at a time, and keeps to a share of the process during play."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from django.conf import settings
from django.http import parse_cookie

from games import giving_way, limits

# How far ahead of their share someone may get. It covers the few pages of one click.
AHEAD_SECONDS = 0.25
# A page keeps the interpreter while it waits for a core, so a little waiting counts too.
WAIT_COUNTED_SECONDS = 0.1


class Visitor:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.requests = 0
        self.even_at = 0.0  # when their share will have paid for all that they have had

    def charge(self, seconds: float, cpu_seconds: float) -> None:
        """For a page that has just been made."""
        if giving_way.is_play_going_on():
            used = min(seconds, cpu_seconds + WAIT_COUNTED_SECONDS)
            self.even_at = max(self.even_at, time.monotonic() - seconds) + used / giving_way.SHARE

    def seconds_to_rest(self) -> float:
        return self.even_at - AHEAD_SECONDS - time.monotonic()


class Visitors:
    def __init__(self) -> None:
        self._known: dict[str, Visitor] = {}

    @asynccontextmanager
    async def turn_of(self, environ: dict[str, Any]) -> AsyncIterator[Visitor]:
        key = _key(environ)
        visitor = self._known.setdefault(key, Visitor())
        visitor.requests += 1
        try:
            async with visitor.turn:
                if (rest := visitor.seconds_to_rest()) > 0:
                    await asyncio.sleep(rest)
                yield visitor
        finally:
            visitor.requests -= 1
            self._forget(key, visitor)

    def _forget(self, key: str, visitor: Visitor) -> None:
        """Once they neither ask nor owe anything."""
        if visitor.requests or self._known.get(key) is not visitor:
            return
        if (owed := visitor.even_at - time.monotonic()) > 0:
            asyncio.get_running_loop().call_later(owed, self._forget, key, visitor)
        else:
            del self._known[key]


def _key(environ: dict[str, Any]) -> str:
    """A browser, since a whole school may share an address. One with no cookie has only that."""
    cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
    return (
        cookies.get(settings.SESSION_COOKIE_NAME)
        or cookies.get(settings.CSRF_COOKIE_NAME)
        or limits.network(environ["REMOTE_ADDR"])
    )
