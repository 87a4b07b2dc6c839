"""Importing this gives Twisted the quickest event loop there is. Daphne keeps one that it finds."""

import sys
from importlib.util import find_spec
from typing import Any

from twisted.internet import asyncioreactor

# Windows has no uvloop. There, Daphne installs asyncio's own loop.
if find_spec("uvloop") and "twisted.internet.reactor" not in sys.modules:
    import uvloop

    class Loop(uvloop.Loop):
        def add_writer(self, fd: Any, callback: Any, *args: Any) -> None:  # type: ignore[override]
            """When a client resets, uvloop calls the reader once more and closes its watch.

            If that read the client's last words, Twisted knows nothing of it. With a new watch
            its write fails in the ordinary way, and it lets the connection go.
            """
            try:
                super().add_writer(fd, callback, *args)
            except RuntimeError:
                self.remove_reader(fd)
                super().add_writer(fd, callback, *args)

    asyncioreactor.install(Loop())  # type: ignore[no-untyped-call]
