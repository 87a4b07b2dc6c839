"""Memory over a long run, in which every table plays and a new game replaces each that ends."""

import asyncio
import time
from collections.abc import AsyncIterator
from statistics import mean

from ..client import Table, drop_all, open_tables
from ..options import Options
from ..plans import DUEL
from ..report import CannotRun, Row, ratio
from ..servers import Site
from ..traffic import RATE, Cost, Pace

SHORT_GAME = 30  # moves; well under the average, so that the spare games never run out
PERIODS = 10
SAMPLES_A_PERIOD = 12
MOST_GROWTH = 1.05  # what counts as flat


async def run(options: Options) -> AsyncIterator[Row]:
    count, latencies = options.many_tables, list[float]()
    spares = RATE * options.seconds // SHORT_GAME + 1
    with Site() as site:
        dealt = await site.open([DUEL] * (count + spares))
        yield Row("memory with no sockets", site.megabytes(), "MB")
        tables, waiting = await open_tables(site, dealt[:count]), dealt[count:]
        await site.settle()
        yield Row(f"with {2 * count:,} sockets, before any move", site.megabytes(), "MB")

        async def keep_playing(place: int) -> None:
            while True:  # until it is cancelled, below
                await pace.wait()
                latencies.append(await tables[place].step())
                if tables[place].is_over:
                    if not waiting:
                        raise CannotRun("The spare games ran out.")
                    await asyncio.gather(*(socket.close() for socket in tables[place].sockets))
                    tables[place] = await Table.open(site, waiting.pop())

        pace, cpu, started = Pace(RATE), site.cpu_seconds(), time.monotonic()
        periods = [list[float]() for _ in range(PERIODS)]
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(keep_playing(place)) for place in range(count)]
            for samples in periods:
                for _ in range(SAMPLES_A_PERIOD):
                    await asyncio.sleep(options.seconds / PERIODS / SAMPLES_A_PERIOD)
                    samples.append(site.megabytes())
            for player in players:
                player.cancel()
        cost = Cost(latencies, site.cpu_seconds() - cpu, time.monotonic() - started, 0)
        drop_all(tables)
    for number, samples in enumerate(periods, 1):
        yield Row(f"up to {options.seconds * number / PERIODS:g} s", mean(samples), "MB")
    yield Row("peak", max(map(max, periods)), "MB", 200)
    growth = ratio(mean(periods[-1]), mean(periods[PERIODS // 2 - 1]))
    yield Row("the end against half-way", growth, "times", MOST_GROWTH)
    yield Row("moves made", cost.moves)
    yield Row(f"moves made, of {RATE} offered", cost.rate, "a second")
    yield Row("games finished and replaced", spares - len(waiting))
    yield Row("CPU per move, with the sockets that came and went", cost.cpu_ms, "ms")
    yield Row("move to opponent, p99", cost.latency_ms(99), "ms", 50)
