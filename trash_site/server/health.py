"""/healthz. It answers ahead of Django, so a monitor needs no host name, no TLS and no turn."""

import asyncio
import json
import time

from games.live import runtime

from .replies import READING, Scope, Send, refuse_method, reply

PATHS = ("/healthz", "/healthz/")
REST_SECONDS = 0.2  # between probes, since each one writes


class Health:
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
