"""Django's handler, with one hop to a thread for each page and a bound on those threads."""

import asyncio
import logging
import time
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBadRequest
from django.http.response import HttpResponseBase

from trash_site.config.stores import PAGES_AT_ONCE

from .replies import reply

logger = logging.getLogger("trash_site.requests")

QUEUE_SECONDS = 30
BUSY = b"The site is very busy. Try again in a moment.\n"


class Pages(ASGIHandler):
    def __init__(self) -> None:
        # Every view is synchronous. An asynchronous chain would hop twice for each middleware.
        self.load_middleware(is_async=False)
        self._turns = asyncio.Semaphore(PAGES_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._turns.acquire()
        except TimeoutError:
            logger.warning("Too busy for %s %s", scope["method"], scope["path"])
            return await reply(scope, send, 503, BUSY, {"retry-after": "5"})
        try:
            return await super().__call__(scope, receive, send)
        finally:
            self._turns.release()

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        try:
            return super().create_request(scope, body_file)
        except (LookupError, ValueError):  # a Content-Type that names no real encoding
            return None, HttpResponseBadRequest("Send this as UTF-8.\n", content_type="text/plain")

    async def get_response_async(self, request: HttpRequest) -> Any:
        began = time.monotonic()
        response: HttpResponseBase = await sync_to_async(self.get_response)(request)
        logger.debug(
            "%s %s %s %d %.0f ms",
            request.META.get("REMOTE_ADDR"),
            request.method,
            request.path,
            response.status_code,
            (time.monotonic() - began) * 1000,
        )
        return response
