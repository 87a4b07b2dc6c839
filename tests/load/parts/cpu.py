"""A move's CPU against the floor's, its time to the opponent, and its bytes."""

from collections.abc import AsyncIterator, Mapping
from contextlib import ExitStack
from itertools import chain
from typing import NamedTuple

from ..client import EchoGroup, drop_all, open_tables
from ..options import Options
from ..plans import DUEL
from ..profiler import profiling
from ..report import Row, ratio
from ..servers import Floor, Site
from ..traffic import RATE, Cost, echo, play, total

MOVES_A_GAME = 40  # roughly; it only sizes the floor's runs


class Costs(NamedTuple):
    paced: Cost
    flat_out: Cost


async def run(options: Options) -> AsyncIterator[Row]:
    moves, [floor] = await measure(options, {}, {})
    for row in rows(moves, floor, most_times=12):
        yield row


async def measure(
    options: Options, stores: Mapping[str, str], *floor_stores: Mapping[str, str]
) -> tuple[Costs, list[Costs]]:
    """Half of each floor comes before the games and half after, in case the machine drifts."""
    with ExitStack() as stack:
        floors = [stack.enter_context(Floor(each)) for each in floor_stores]
        groups = [await _open_floor(options, floor) for floor in floors]
        pairs = list(zip(floors, groups, strict=True))
        before = [await _half_of_floor(options, *pair) for pair in pairs]
        moves = await _games(options, stores)
        after = [await _half_of_floor(options, *pair) for pair in pairs]
        drop_all(chain(*groups))
    return moves, [
        Costs(total([a.paced, b.paced]), total([a.flat_out, b.flat_out]))
        for a, b in zip(before, after, strict=True)
    ]


def rows(moves: Costs, floor: Costs, most_times: float) -> list[Row]:
    table = [Row("moves in each load", moves.paced.moves)]
    for load, move, unit in zip((f"at {RATE}/s", "flat out"), moves, floor, strict=True):
        table += [
            Row(f"{load}: moves made", move.rate, "a second"),
            Row(f"{load}: CPU per move", move.cpu_ms, "ms"),
            Row(f"{load}: CPU per echo (the floor)", unit.cpu_ms, "ms"),
            Row(
                f"{load}: move against floor", ratio(move.cpu_ms, unit.cpu_ms), "times", most_times
            ),
        ]
    return [
        *table,
        Row(f"move to opponent at {RATE}/s, median", moves.paced.latency_ms(50), "ms"),
        Row(f"move to opponent at {RATE}/s, p99", moves.paced.latency_ms(99), "ms", 50),
        Row(f"echo to the other socket at {RATE}/s, p99", floor.paced.latency_ms(99), "ms"),
        Row("bytes per viewer per move", moves.paced.bytes_per_viewer / 1000, "KB", 1.5),
    ]


async def _games(options: Options, stores: Mapping[str, str]) -> Costs:
    games, warm_up = options.games, options.warm_up_games
    played = warm_up + (3 if options.profile else 2) * games
    with Site(stores) as site:
        dealt = await site.open([DUEL] * max(options.few_tables, played))
        tables = await open_tables(site, dealt)
        await play(site, tables[-warm_up:])
        await site.settle()
        paced = await play(site, tables[:games], RATE)
        flat_out = await play(site, tables[games : 2 * games])
        if options.profile:
            with profiling(site):
                await play(site, tables[2 * games : 3 * games])
        drop_all(tables)
    return Costs(paced, flat_out)


async def _open_floor(options: Options, floor: Floor) -> list[EchoGroup]:
    await floor.start()
    count = max(options.few_tables, options.games)
    groups = [await EchoGroup.open(floor, number) for number in range(count)]
    await echo(floor, groups[: options.games], options.warm_up_games * MOVES_A_GAME)
    return groups


async def _half_of_floor(options: Options, floor: Floor, groups: list[EchoGroup]) -> Costs:
    busy, echoes = groups[: options.games], options.games * MOVES_A_GAME // 2
    # Flat out they are so quick that it takes more of them to fill the system's CPU clock.
    return Costs(await echo(floor, busy, echoes, RATE), await echo(floor, busy, 3 * echoes))
