"""Serves pages through Django's WSGI application, on a bounded pool of threads.

Every view is synchronous. Django's ASGI application would start a thread for each request, and
hop to it twice for each middleware.
"""

import asyncio
import contextvars
import io
import logging
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

from django.core.wsgi import get_wsgi_application

from games.live.lanes import in_turn
from trash_site.config.stores import PAGES_AT_ONCE

from .replies import Scope, Send, reply

logger = logging.getLogger("trash_site.requests")

QUEUE_SECONDS = 30
# A password's hash fills a core for a good part of a second. One core is left for all else.
MOST_PASSWORDS_AT_ONCE = 4
PASSWORDS_AT_ONCE = min(MOST_PASSWORDS_AT_ONCE, max(1, (os.cpu_count() or 1) - 1))
PASSWORD_QUEUE_SECONDS = 60
BUSY = b"The site is very busy. Try again in a moment.\n"


class Page(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


NOT_UTF8 = Page(400, [(b"content-type", b"text/plain")], b"Send this as UTF-8.\n")


class Pages:
    def __init__(self) -> None:
        self._django: Any = get_wsgi_application()
        self._threads = ThreadPoolExecutor(PAGES_AT_ONCE, thread_name_prefix="pages")
        self._turns = asyncio.Semaphore(PAGES_AT_ONCE)
        self._password_turns = asyncio.Semaphore(PASSWORDS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Any, send: Send) -> None:
        if (body := await _read_body(receive)) is None:
            return None
        if (page := await self._in_its_turn(scope, body)) is None:
            logger.warning("Too busy for %s %s", scope["method"], scope["path"])
            return await reply(scope, send, 503, BUSY, {"retry-after": "5"})
        await send({"type": "http.response.start", "status": page.status, "headers": page.headers})
        return await send({"type": "http.response.body", "body": page.body})

    async def _in_its_turn(self, scope: Scope, body: bytes) -> Page | None:
        """None if that does not come. A crowd waits in its own queue, where it holds no thread."""
        environ = _environ(scope, body)
        has_password = scope["method"] == "POST" and b"password" in unquote_to_bytes(body)
        async with AsyncExitStack() as turns:
            try:
                async with asyncio.timeout(
                    PASSWORD_QUEUE_SECONDS if has_password else QUEUE_SECONDS
                ):
                    if has_password:
                        await turns.enter_async_context(self._password_turns)
                    await turns.enter_async_context(self._turns)
            except TimeoutError:
                return None
            # A context of its own, so that a thread's next page inherits no language or time zone.
            make = partial(contextvars.Context().run, self._make, scope, environ)
            start = partial(asyncio.get_running_loop().run_in_executor, self._threads, make)
            # A hash lets go of the interpreter, so nothing need wait for it.
            page: Page = await (start() if has_password else in_turn("pages", start))
            return page

    def _make(self, scope: Scope, environ: dict[str, Any]) -> Page:
        began = time.monotonic()
        started: list[Any] = []
        try:
            response = self._django(environ, lambda *start: started.extend(start))
        except (LookupError, ValueError):  # a Content-Type that names no real encoding
            return NOT_UTF8
        with closing(response):
            status, headers = started
            encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
            page = Page(int(status[:3]), encoded, b"".join(response))
        seconds = time.monotonic() - began
        logger.debug(
            "%s %s %s %d %.0f ms",
            environ["REMOTE_ADDR"],
            scope["method"],
            scope["path"],
            page.status,
            seconds * 1000,
        )
        return page


async def _read_body(receive: Any) -> bytes | None:
    """None if the client has gone."""
    parts = []
    while (message := await receive())["type"] == "http.request":
        parts.append(message.get("body", b""))
        if not message.get("more_body"):
            return b"".join(parts)
    return None


def _environ(scope: Scope, body: bytes) -> dict[str, Any]:
    """As the ASGI specification maps a request to WSGI."""
    headers: dict[str, str] = {}
    for name, value in scope["headers"]:
        if b"_" not in name:  # or it could pose as the header with a hyphen there
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            earlier = headers[key] + ("; " if name == b"cookie" else ",") if key in headers else ""
            headers[key] = earlier + value.decode("latin-1")
    headers.pop("HTTP_CONTENT_LENGTH", None)
    host, port = scope.get("server") or ("unknown", 0)
    return {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": headers.pop("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),  # a body sent in chunks has no header to say it
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        **headers,
    }
