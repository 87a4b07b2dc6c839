"""Other tables' moves and a bystander's pages, while someone asks a lot of the server."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import closing
from random import Random
from statistics import median

from tests.support.services import Redis

from ..client import Table, drop_all, open_tables
from ..heavy_site import Heavy
from ..options import Options
from ..plans import Plan
from ..report import CannotRun, Row
from ..servers import Site, answer_of
from ..tablet import Refusal, Tablet
from ..traffic import Pace
from .cluster import DurablePostgreSQL, require_services

RATE = 20  # moves a second
TABLES = [Plan(length="match")] * 12  # long games, so that they outlast the run
AT_ONCE = 6
BYSTANDER_SECONDS = 0.5  # between their pages
MOST_MS = 25


async def run(options: Options) -> AsyncIterator[Row]:
    print("  On SQLite", flush=True)
    async for row in measure(options, {}):
        yield row
    print("  On PostgreSQL and Redis", flush=True)
    require_services()
    with DurablePostgreSQL() as postgresql, Redis() as redis:
        stores = {"DATABASE_URL": postgresql.migrated_database(), "REDIS_URL": redis.url()}
        async for row in measure(options, stores):
            yield row


async def measure(options: Options, environment: Mapping[str, str]) -> AsyncIterator[Row]:
    with Site(environment) as site:
        visitors = Visitors(site, _fill(site, options), options)
        tables = await open_tables(site, await site.open(TABLES))
        yield Row("moves in the replay", visitors.heavy.moves)
        with closing(Neighbours(site, tables)) as neighbours:
            await site.settle()
            await neighbours.during(asyncio.sleep(options.spell / 2))  # fills the caches
            for name, load in visitors.loads().items():
                # Just before each load, since a machine's speed drifts.
                quiet, quiet_pages, _ = await neighbours.during(asyncio.sleep(options.spell / 2))
                moves, pages, failures = await neighbours.during(
                    work := asyncio.create_task(load())
                )
                yield Row(f"{name}: requests", len(work.result()))
                yield Row(f"{name}: their median", median(work.result()), "ms")
                yield Row(f"{name}: another table's median move, quiet", median(quiet), "ms")
                yield Row(f"{name}: the same, meanwhile", median(moves), "ms", MOST_MS)
                yield Row(f"{name}: the slowest move", max(moves), "ms")
                yield Row(f"{name}: a bystander's median page, quiet", _middle(quiet_pages), "ms")
                yield Row(f"{name}: the same page, meanwhile", _middle(pages), "ms")
                yield Row(f"{name}: their pages that failed", failures, most=0, is_fault=True)


class Visitors:
    """Each load gives the milliseconds that its requests took. A refusal fails the part."""

    def __init__(self, site: Site, heavy: Heavy, options: Options) -> None:
        self._site, self.heavy, self._options = site, heavy, options

    def loads(self) -> dict[str, Callable[[], Awaitable[list[float]]]]:
        return {
            "replay": self._scrub,
            "download": self._download,
            "sign-ups": self._sign_up,
            "void": self._void,
        }

    async def _scrub(self) -> list[float]:
        chance, replay = Random(0), f"/t/{self.heavy.match}/replay/"
        return await self._repeat(
            self.heavy.keen_cookie, lambda: f"{replay}?move={chance.randint(0, self.heavy.moves)}"
        )

    async def _download(self) -> list[float]:
        return await self._repeat(self.heavy.keen_cookie, lambda: "/accounts/data.json")

    async def _repeat(self, cookie: str, address: Callable[[], str]) -> list[float]:
        ends_at, times = time.monotonic() + self._options.spell, []

        async def connection() -> None:
            with closing(Tablet(self._site, cookie, has_files=True)) as tablet:
                while time.monotonic() < ends_at:
                    times.append(await _timed(tablet.visit(address())))

        await asyncio.gather(*(connection() for _ in range(AT_ONCE)))
        return times

    async def _sign_up(self) -> list[float]:
        async def person(number: int) -> float:
            with closing(Tablet(self._site, has_files=True)) as tablet:
                page = await tablet.visit("/accounts/signup/")
                typed = {"username": f"Newcomer{number}x", "password": "a new long phrase"}
                taken = await _timed(tablet.submit(page, 'name="password"', **typed))
                if "_session_" not in tablet.cookie:
                    raise CannotRun(f"{typed['username']} was not signed up.")
                return taken

        return await asyncio.gather(*map(person, range(self._options.pupils)))

    async def _void(self) -> list[float]:
        times = []
        with closing(Tablet(self._site, self.heavy.admin_cookie, has_files=True)) as tablet:
            for game in self.heavy.early_games:
                page = await tablet.visit(f"/admin/games/game/{game}/void/")
                started = time.perf_counter()
                if "Voided the result" not in (await tablet.submit(page, 'name="post"')).html:
                    raise CannotRun(f"Game {game} was not voided.")
                times.append(1000 * (time.perf_counter() - started))
        return times


class Neighbours:
    def __init__(self, site: Site, tables: Sequence[Table]) -> None:
        self._tables, self._bystander = tables, Tablet(site, has_files=True)

    async def during(self, load: Awaitable[object]) -> tuple[list[float], list[float], int]:
        """Milliseconds of each move and page that fell due meanwhile, and the pages that failed."""
        work, chance = asyncio.ensure_future(load), Pace(RATE)
        free = asyncio.Queue[Table]()
        for table in self._tables:
            free.put_nowait(table)

        async def move() -> float:
            # A stall may hold every table. The wait for one counts, so no slow move goes missing.
            due_at, table = time.perf_counter(), await free.get()
            if table.is_over:
                raise CannotRun("The tables' games ended before the run did. Lower --spell.")
            waited = time.perf_counter() - due_at
            taken = waited + await table.step()
            free.put_nowait(table)
            return 1000 * taken

        async def play() -> list[float]:
            moves = []
            while not (moves and work.done()):
                moves.append(asyncio.create_task(move()))
                await chance.wait()
            return await asyncio.gather(*moves)

        moves, (pages, failures), _ = await asyncio.gather(play(), self._browse(work), work)
        return moves, pages, failures

    async def _browse(self, work: "asyncio.Future[object]") -> tuple[list[float], int]:
        pages, failures = [], 0
        while True:
            try:
                pages.append(await _timed(self._bystander.visit("/")))
            except (Refusal, TimeoutError, OSError, EOFError):
                failures += 1
                self._bystander.close()
            if (await asyncio.wait([work], timeout=BYSTANDER_SECONDS))[0]:
                return pages, failures

    def close(self) -> None:
        self._bystander.close()
        drop_all(self._tables)


def _fill(site: Site, options: Options) -> Heavy:
    sizes = options.results, options.history
    return Heavy(*answer_of("tests.load.heavy_site", *sizes, environment=site.environment))


async def _timed(request: Awaitable[object]) -> float:
    started = time.perf_counter()
    await request
    return 1000 * (time.perf_counter() - started)


def _middle(times: Sequence[float]) -> float:
    return median(times) if times else math.nan
