"""The server processes under fire, and what everyone who plays on them shares."""

import asyncio
import json
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from random import Random
from typing import Any, TextIO

from tests.support import forks

from ..servers import HOST, Process, Site
from .backstage import Backstage

KILLS = "kills of a server"
REPORT_EVERY = 10
MOVE_SECONDS = 0.01  # about how long a server works on a move


class HurriedSite(Site):
    def command(self) -> list[str]:
        return [sys.executable, "-m", "tests.load.faults.serve", "serve", "--port", str(self.port)]

    def launch(self, output: TextIO) -> Process:
        """As a fork of a process that has loaded the site, or starting would be most of the run."""
        return forks.start(self.command(), env=self.environment, stdout=output, site_is_loaded=True)


class Stage:
    def __init__(self, sites: Sequence[Site], backstage: Backstage, kills: int) -> None:
        self.sites, self.backstage = sites, backstage
        self.counts = Counter[str]()
        self.numbers = count()  # for deals and names
        self.killed_at: dict[int, float] = {}  # by process id
        self.progress_at = time.monotonic()
        self._kills = kills
        self._moves: asyncio.Queue[Site] = asyncio.Queue()

    @property
    def is_under_fire(self) -> bool:
        return self.counts[KILLS] < self._kills

    def note_move(self, site: Site) -> None:
        self._moves.put_nowait(site)

    async def fire(self, moves_between: int) -> None:
        """Kills come by the count of moves, and hit a process that has just been sent one."""
        chance, began = Random(0), time.monotonic()
        while self.is_under_fire:
            self._moves = asyncio.Queue()
            for _ in range(chance.randint(moves_between // 2, 3 * moves_between // 2)):
                await self._moves.get()
            self._moves = asyncio.Queue()
            site = await self._moves.get()
            await asyncio.sleep(chance.uniform(0, MOVE_SECONDS))
            site.kill()
            self.killed_at[site.process.pid] = time.monotonic()
            self.counts[KILLS] += 1
            await site.start()
            self.progress_at = time.monotonic()
            if self.counts[KILLS] % REPORT_EVERY == 0:
                print(
                    f"  ({self.counts[KILLS]} kills in {self.progress_at - began:.0f} s)",
                    flush=True,
                )

    def record_of(self, code: str, cookie: str) -> Any:
        with closing(HTTPConnection(HOST, self.sites[0].port, timeout=60)) as http:
            http.request("GET", f"/t/{code}/record.json", headers={"Cookie": cookie})
            response = http.getresponse()
            return json.load(response) if response.status == 200 else None
