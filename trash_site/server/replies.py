"""Replies that are made on the event loop, without Django: /healthz, and static files."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings

from games.live import runtime
from trash_site import static_files

Scope = dict[str, Any]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Any, Send], Awaitable[None]]

READING = ("GET", "HEAD")

HEALTH_PATHS = ("/healthz", "/healthz/")
REST_SECONDS = 0.2  # between probes, since each one writes

STATIC_ADDRESS = re.compile(r"(?:([0-9a-f]{8})/)?(.*)", re.DOTALL)
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)
FOR_EVER = "public, max-age=31536000, immutable"


def header(scope: Scope, name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


async def reply(
    scope: Scope, send: Send, status: int, body: bytes, headers: Mapping[str, str] | None = None
) -> None:
    fields = {
        "content-type": "text/plain; charset=utf-8",
        "content-length": str(len(body)),
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        **(headers or {}),
    }
    encoded = [(name.encode(), value.encode()) for name, value in fields.items()]
    has_body = scope["method"] != "HEAD" and status != 304
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": body if has_body else b""})


async def refuse_method(scope: Scope, send: Send) -> None:
    await reply(scope, send, 405, b"This address can only be read.\n", {"allow": "GET, HEAD"})


class Health:
    """Ahead of Django, so a monitor needs no host name, no TLS and no place in a queue."""

    def __init__(self) -> None:
        self._probe: asyncio.Task[dict[str, bool]] | None = None
        self._probed_at = 0.0

    async def __call__(self, scope: Scope, send: Send) -> None:
        if scope["method"] not in READING:
            return await refuse_method(scope, send)
        # Callers share the probe that is under way, so a flood of them cannot delay moves.
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._after_a_rest())
        parts = await asyncio.shield(self._probe)
        is_well = all(parts.values())
        body = json.dumps({"ok": is_well, **parts}).encode()
        headers = {"content-type": "application/json"}
        return await reply(scope, send, 200 if is_well else 503, body, headers)

    async def _after_a_rest(self) -> dict[str, bool]:
        await asyncio.sleep(self._probed_at + REST_SECONDS - time.monotonic())
        self._probed_at = time.monotonic()
        return await runtime.health()


async def serve_static(scope: Scope, send: Send) -> None:
    if scope["method"] not in READING:
        return await refuse_method(scope, send)
    address = STATIC_ADDRESS.fullmatch(scope["path"].removeprefix(settings.STATIC_URL))
    if not address or not (file := static_files.find(address[2])):
        return await reply(scope, send, 404, b"There is no such file.\n")
    # A page from before an upgrade still gets its files, but the browser must not keep them.
    is_current = not settings.DEBUG and address[1] == static_files.fingerprint()
    headers = {
        "content-type": file.media_type + ("; charset=utf-8" if file.is_text else ""),
        "cache-control": FOR_EVER if is_current else "no-cache",
        "etag": f'W/"{file.digest}"',
        "vary": "Accept-Encoding",
    }
    if file.is_text and ACCEPTS_GZIP.search(header(scope, b"accept-encoding")):
        body, headers["content-encoding"] = file.compressed, "gzip"
    else:
        body = file.content
    is_known = file.digest in header(scope, b"if-none-match")
    return await reply(scope, send, 304 if is_known else 200, body, headers)
