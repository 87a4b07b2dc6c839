"""Serves pages through Django's WSGI application, from five queues with threads of their own.

Every view is synchronous. Django's ASGI application would start a thread for each request, and
hop to it twice for each middleware.
"""

import asyncio
import io
import logging
import os
import time
from typing import Any
from urllib.parse import unquote_to_bytes

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.db import connection

from games.site.routes import queue_of
from trash_site.config.stores import (
    BACKUPS_AT_ONCE,
    MAILS_AT_ONCE,
    MOST_PASSWORDS_AT_ONCE,
    PAGES_AT_ONCE,
    SLOW_PAGES_AT_ONCE,
)

from .replies import Scope, Send, reply

logger = logging.getLogger("trash_site.requests")

QUEUE_SECONDS = 30
# A password's hash fills a core for a good part of a second. One core is left for all else.
PASSWORDS_AT_ONCE = min(MOST_PASSWORDS_AT_ONCE, max(1, (os.cpu_count() or 1) - 1))
PASSWORD_QUEUE_SECONDS = 60
BUSY = b"The site is very busy. Try again in a moment.\n"


class Pages:
    def __init__(self) -> None:
        self._queues = {
            "pages": Queue(PAGES_AT_ONCE[connection.vendor], QUEUE_SECONDS),
            "slow": Queue(SLOW_PAGES_AT_ONCE, QUEUE_SECONDS),
            "mail": Queue(MAILS_AT_ONCE, QUEUE_SECONDS),
            "backups": Queue(BACKUPS_AT_ONCE, PASSWORD_QUEUE_SECONDS),
            "passwords": Queue(PASSWORDS_AT_ONCE, PASSWORD_QUEUE_SECONDS),
        }

    async def __call__(self, scope: Scope, receive: Any, send: Send) -> None:
        body = b""
        while (message := await receive())["type"] == "http.request":  # or the client has gone
            body += message.get("body", b"")
            if not message.get("more_body"):
                return await self._queue_for(scope, body).serve(scope, body, send)
        return None

    def _queue_for(self, scope: Scope, body: bytes) -> "Queue":
        queue = queue_of(scope["method"], scope["path"])
        if (
            scope["method"] == "POST"
            and queue != "backups"
            and b"password" in unquote_to_bytes(body)
        ):
            return self._queues["passwords"]
        return self._queues[queue]


class Queue:
    """First come, first served. A request that waits for `seconds` is refused."""

    def __init__(self, threads: int, seconds: float) -> None:
        self._django: Any = get_wsgi_application()
        self._threads: Any = WSGIMiddleware(self._make, workers=threads)
        self._free, self._seconds = asyncio.Semaphore(threads), seconds

    async def serve(self, scope: Scope, body: bytes, send: Send) -> None:
        try:
            async with asyncio.timeout(self._seconds):
                await self._free.acquire()
        except TimeoutError:
            logger.warning("Too busy for %s %s", scope["method"], scope["path"])
            return await reply(scope, send, 503, BUSY, {"retry-after": "5"})
        try:
            await self._threads(scope | {"body": body}, None, send)
        finally:
            self._free.release()

    def _make(self, environ: Any, start_response: Any) -> Any:
        began, scope = time.monotonic(), environ["asgi.scope"]
        # The body has been read already, and one sent in chunks has no header to give its length.
        environ["wsgi.input"] = body = scope.get("upload") or io.BytesIO(scope["body"])
        environ["CONTENT_LENGTH"] = str(body.seek(0, io.SEEK_END))
        body.seek(0)
        address = environ.setdefault("REMOTE_ADDR", "")  # a Unix socket has none
        try:
            response = self._django(environ, start_response)
        except (LookupError, ValueError):  # a Content-Type that names no real encoding
            start_response("400 Bad Request", [("Content-Type", "text/plain")])
            return [b"Send this as UTF-8.\n"]
        took = (time.monotonic() - began) * 1000
        status = response.status_code
        logger.debug("%s %s %s %d %.0f ms", address, scope["method"], scope["path"], status, took)
        return response
