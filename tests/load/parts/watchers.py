"""CPU per move at a table with a crowd of watchers, against one with a single watcher."""

from collections.abc import AsyncIterator

from ..client import EchoGroup, Table, drop_all, open_tables
from ..options import Options
from ..plans import DUEL
from ..report import Row, ratio
from ..servers import Floor, Site
from ..traffic import Cost, echo, play, total


async def run(options: Options) -> AsyncIterator[Row]:
    games, crowd = max(1, options.games // 4), options.watchers
    costs: dict[int, list[Cost]] = {0: [], 1: [], crowd: []}
    with Site() as site:
        dealt = await site.open([DUEL] * (options.warm_up_games + len(costs) * games))
        warm_up = await open_tables(site, dealt[len(costs) * games :])
        await play(site, warm_up)
        tables = [
            (watchers, await Table.open(site, dealt[number], watchers))
            for number, watchers in enumerate(list(costs) * games)
        ]
        await site.settle()
        for watchers, table in tables:
            costs[watchers].append(await play(site, [table]))
        drop_all([*warm_up, *(table for _, table in tables)])
    cpu = {watchers: total(each).cpu_ms for watchers, each in costs.items()}
    crowded = total(costs[crowd])
    with Floor() as floor:
        await floor.start()
        group = await EchoGroup.open(floor, 0, 2 + crowd)
        unit = await echo(floor, [group], crowded.moves)
        drop_all([group])
    for watchers, milliseconds in cpu.items():
        yield Row(f"CPU per move with {watchers} watching", milliseconds, "ms")
    if crowd > 1:
        yield Row("each watcher after the first", (cpu[crowd] - cpu[1]) / (crowd - 1), "ms")
    yield Row(f"CPU per echo to {2 + crowd} sockets (the floor)", unit.cpu_ms, "ms")
    yield Row("move against floor", ratio(cpu[crowd], unit.cpu_ms), "times")
    yield Row("move to the last watcher, p99", crowded.latency_ms(99), "ms")
