"""Importing this gives Twisted the quickest event loop there is. Daphne keeps one that it finds."""

import sys
from importlib.util import find_spec

from twisted.internet import asyncioreactor

# Windows has no uvloop. There, Daphne installs asyncio's own loop.
if find_spec("uvloop") and "twisted.internet.reactor" not in sys.modules:
    import uvloop

    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]
