"""A move late in a full six-seat match, against an early one."""

from collections.abc import AsyncIterator
from statistics import mean

from games.rules.record import MAX_MOVES

from ..client import Table, drop_all
from ..options import Options
from ..plans import Plan
from ..report import CannotRun, Row, ratio
from ..servers import Site

MATCH = Plan(people=6, length="match")
FIFTHS = ("first", "second", "third", "fourth", "last")
WARM_UP_MOVES = 600
MOST_TIMES = 1.1  # no more, give or take the noise of such a run


async def run(options: Options) -> AsyncIterator[Row]:
    fifths = [list[tuple[float, float]]() for _ in FIFTHS]
    with Site() as site:
        *matches, warm_up = await site.open([MATCH] * (options.matches + 1))
        await _cost_of_each_move(site, await Table.open(site, warm_up), WARM_UP_MOVES)
        for dealt in matches:
            table = await Table.open(site, dealt)
            costs = await _cost_of_each_move(site, table, MAX_MOVES)
            if not table.is_over:
                raise CannotRun(f"A match did not end in {MAX_MOVES:,} moves.")
            for number, cost in enumerate(costs):
                fifths[len(FIFTHS) * number // len(costs)].append(cost)
    yield Row("moves in a match", sum(map(len, fifths)) // options.matches)
    cpu = [1000 * mean(seconds for seconds, _ in fifth) for fifth in fifths]
    for name, milliseconds in zip(FIFTHS, cpu, strict=True):
        yield Row(f"{name} fifth: CPU per move", milliseconds, "ms")
    yield Row("last fifth against first", ratio(cpu[-1], cpu[0]), "times", MOST_TIMES)
    for index in (0, -1):
        kilobytes = mean(size for _, size in fifths[index]) / 1000
        yield Row(f"{FIFTHS[index]} fifth: bytes per viewer per move", kilobytes, "KB")


async def _cost_of_each_move(site: Site, table: Table, most: int) -> list[tuple[float, float]]:
    """CPU seconds and bytes per viewer. The CPU clock is coarse, so only sums mean anything."""

    def so_far() -> tuple[float, float]:
        return site.cpu_seconds(), mean(socket.bytes_received for socket in table.sockets)

    costs, before = list[tuple[float, float]](), so_far()
    while not table.is_over and len(costs) < most:
        await table.step()
        after = so_far()
        costs.append((after[0] - before[0], after[1] - before[1]))
        before = after
    drop_all([table])
    return costs
