"""The server is killed, and every client reconnects at the same moment, with one try each."""

import asyncio
import time
from collections.abc import AsyncIterator
from statistics import median

from websockets.exceptions import WebSocketException

from ..client import Table, Viewer, drop_all, open_tables
from ..options import Options
from ..plans import DUEL, Dealt
from ..report import Row
from ..servers import Site


async def run(options: Options) -> AsyncIterator[Row]:
    waits: list[float] = []
    with Site() as site:
        dealt = await site.open([DUEL] * options.many_tables)
        before = await open_tables(site, dealt)
        await site.settle()
        site.kill()
        drop_all(before)
        await site.start()

        async def reconnect(code: str, cookie: str) -> Viewer | None:
            try:
                viewer = await Viewer.enter(site, code, cookie)
            except (OSError, WebSocketException):
                return None
            waits.append(time.monotonic() - started)
            return viewer

        async def return_to(table: Dealt) -> Table | None:
            viewers = await asyncio.gather(*(reconnect(table.code, c) for c in table.cookies))
            return Table(list(filter(None, viewers)), table.deal) if all(viewers) else None

        cpu, started = site.cpu_seconds(), time.monotonic()
        tables = list(filter(None, await asyncio.gather(*map(return_to, dealt))))
        cpu, clients = site.cpu_seconds() - cpu, 2 * len(dealt)
        yield Row("clients", clients)
        yield Row("clients that did not get their table", clients - len(waits), "", 0, True)
        if waits:
            yield Row("half were served in", median(waits), "s")
            yield Row("the last was served in", max(waits), "s")
            yield Row("CPU per client", 1000 * cpu / len(waits), "ms")
        yield Row("tables that then made a move", len([await table.step() for table in tables]))
        yield Row("memory afterwards", site.megabytes(), "MB", 200)
        drop_all(tables)
