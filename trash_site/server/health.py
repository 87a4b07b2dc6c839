"""/healthz. It answers ahead of Django, so a monitor needs no host name, no TLS and no turn."""

import asyncio
import json

from games.live import runtime

from .replies import READING, Scope, Send, refuse_method, reply

PATHS = ("/healthz", "/healthz/")


class Health:
    def __init__(self) -> None:
        self._probe: asyncio.Task[dict[str, bool]] | None = None

    async def __call__(self, scope: Scope, send: Send) -> None:
        if scope["method"] not in READING:
            return await refuse_method(scope, send)
        # Callers share the probe that is under way, so a flood of them cannot delay moves.
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(runtime.health())
        parts = await asyncio.shield(self._probe)
        is_well = all(parts.values())
        body = json.dumps({"ok": is_well, **parts}).encode()
        headers = {"content-type": "application/json"}
        return await reply(scope, send, 200 if is_well else 503, body, headers)
