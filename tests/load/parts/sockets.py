"""CPU per move with many sockets open, against a tenth as many."""

from collections.abc import AsyncIterator

from ..client import drop_all, open_tables
from ..options import Options
from ..plans import DUEL
from ..report import Row, ratio
from ..servers import Site
from ..traffic import RATE, Cost, play, total

ROUNDS = 4


async def run(options: Options) -> AsyncIterator[Row]:
    """Two servers play the same games by turns, so that a drifting machine slows both alike."""
    games, warm_up = options.games, options.warm_up_games
    counts = [max(n, games + warm_up) for n in (options.few_tables, options.many_tables)]
    with Site() as small, Site() as large:
        sides = []
        for site, count in zip((small, large), counts, strict=True):
            tables = await open_tables(site, await site.open([DUEL] * count))
            await play(site, tables[games : games + warm_up])
            await site.settle()
            sides.append((site, tables, list[Cost]()))
        for turn in range(min(ROUNDS, games)):
            for site, tables, costs in sides:
                costs.append(await play(site, tables[turn:games:ROUNDS], RATE))
        megabytes = large.megabytes()
        for _, tables, _ in sides:
            drop_all(tables)
    few, many = (total(costs) for _, _, costs in sides)
    for count, cost in zip(counts, (few, many), strict=True):
        yield Row(f"{2 * count:,} sockets: CPU per move at {RATE}/s", cost.cpu_ms, "ms")
        yield Row(f"{2 * count:,} sockets: move to opponent, p99", cost.latency_ms(99), "ms", 50)
    yield Row("CPU per move, many against few", ratio(many.cpu_ms, few.cpu_ms), "times", 1.25)
    yield Row(f"memory with {2 * counts[1]:,} sockets", megabytes, "MB", 200)
