"""What open lobbies cost while nothing changes, and when a public table opens."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from itertools import cycle
from statistics import median

from ..client import Socket, open_socket
from ..options import Options
from ..plans import HOUR, Plan
from ..report import Row
from ..servers import Site
from ..tablet import Tablet

PING_SECONDS = 30  # as lobby.js has it
ANSWER_SECONDS = 120
CHANGES = 5
LISTED = 12  # games to watch: more than a page
LANGUAGES = ("en", "es", "fr")
QUERIES = ("", "", "", "edition=classic", "length=hand", "stakes=casual", "watch=2")


class Lobby:
    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self.html = ""

    async def read_to(self, words: str) -> None:
        while words not in self.html:
            if lists := json.loads(await self.socket.text()).get("lists"):
                self.html = lists

    async def ping_forever(self, after: float) -> None:
        await asyncio.sleep(after)
        while True:
            await self.socket.send('{"ping":"1"}')
            await asyncio.sleep(PING_SECONDS)


async def run(options: Options) -> AsyncIterator[Row]:
    """Every reader is signed in and has a game of their own, which is the dearest case."""
    plans = [Plan()] * ((options.lobbies + 1) // 2) + [
        Plan(is_public=True, turn_seconds=HOUR)
    ] * LISTED
    with Site() as site:
        cookies = [cookie for table in await site.open(plans) for cookie in table.cookies]
        await site.settle()
        yield Row("with no lobby open", await _share_of_a_core(site, options.idle / 6), "% CPU")
        lobbies = await _open(site, cookies[: options.lobbies])
        pings = [
            asyncio.create_task(lobby.ping_forever(PING_SECONDS * number / len(lobbies)))
            for number, lobby in enumerate(lobbies)
        ]
        await site.settle()
        share = await _share_of_a_core(site, options.idle)
        yield Row(f"with {len(lobbies)} idle lobbies", share, "% CPU", 5)
        changes = [await _open_a_table(site, lobbies) for _ in range(CHANGES)]
        cpu, wait, size = map(median, zip(*changes, strict=True))
        yield Row("a table opens: CPU, with its host's requests", 1000 * cpu, "ms")
        yield Row("until the last lobby has it", 1000 * wait, "ms")
        yield Row("bytes to each lobby", size)
        for ping, lobby in zip(pings, lobbies, strict=True):
            ping.cancel()
            lobby.socket.drop()


async def _open(site: Site, cookies: Sequence[str]) -> list[Lobby]:
    lobbies = [
        Lobby(await open_socket(site, f"/ws/lobby/?{query}", cookie, language))
        for cookie, query, language in zip(cookies, cycle(QUERIES), cycle(LANGUAGES))
    ]
    await _all_read_to(lobbies, 'id="own-')
    return lobbies


async def _share_of_a_core(site: Site, seconds: float) -> float:
    cpu, started = site.cpu_seconds(), time.monotonic()
    await asyncio.sleep(seconds)
    return 100 * (site.cpu_seconds() - cpu) / (time.monotonic() - started)


async def _open_a_table(site: Site, lobbies: Sequence[Lobby]) -> tuple[float, float, float]:
    """The server's CPU time, the wait from the host's press, and the bytes of a push."""
    with closing(Tablet(site)) as host:
        page = await host.visit("/lobby/")
        await site.settle()
        cpu, started = site.cpu_seconds(), time.perf_counter()
        table = await host.submit(page, "/public/")
    code = table.path.split("/")[2]
    await _all_read_to(lobbies, f'id="open-{code}"')
    wait = time.perf_counter() - started
    return site.cpu_seconds() - cpu, wait, median(len(one.html.encode()) for one in lobbies)


async def _all_read_to(lobbies: Sequence[Lobby], words: str) -> None:
    async with asyncio.timeout(ANSWER_SECONDS):
        for lobby in lobbies:
            await lobby.read_to(words)
