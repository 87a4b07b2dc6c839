"""Plays tables to their end, at a set rate or flat out, and tells what that cost the server."""

import asyncio
import math
import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.rules.record import MAX_MOVES

from .client import EchoGroup, Table
from .report import CannotRun
from .servers import Server

RATE = 100  # moves a second


class Cost(NamedTuple):
    latencies: list[float]  # one for each move
    cpu_seconds: float
    seconds: float
    bytes_per_viewer: float = math.nan  # for one move

    @property
    def moves(self) -> int:
        return len(self.latencies)

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / self.moves

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    def latency_ms(self, percentile: float) -> float:
        return 1000 * sorted(self.latencies)[math.ceil(self.moves * percentile / 100) - 1]


class Pace:
    """Hands out moments to move: at random, as people do, and `rate` a second on average.

    A slow answer does not put them back, so other tables keep coming while the server stalls.
    """

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._chance = Random(0)
        self._next_at = time.monotonic()

    async def wait(self) -> None:
        self._next_at += self._chance.expovariate(self._rate)
        await asyncio.sleep(self._next_at - time.monotonic())


async def play(
    server: Server, tables: Sequence[Table | EchoGroup], rate: float | None = None
) -> Cost:
    """All at once. With no rate, each table moves as soon as it has seen its last move."""
    pace = Pace(rate) if rate else None
    latencies: list[float] = []

    async def play_out(table: Table | EchoGroup) -> None:
        for _ in range(MAX_MOVES):
            if table.is_over:
                return
            if pace:
                await pace.wait()
            latencies.append(await table.step())
        raise CannotRun(f"A game did not end in {MAX_MOVES:,} moves.")

    received, cpu, started = _bytes_per_viewer(tables), server.cpu_seconds(), time.monotonic()
    await asyncio.gather(*map(play_out, tables))
    return Cost(
        latencies,
        server.cpu_seconds() - cpu,
        time.monotonic() - started,
        (_bytes_per_viewer(tables) - received) / len(latencies),
    )


async def echo(
    floor: Server, groups: Sequence[EchoGroup], echoes: int, rate: float | None = None
) -> Cost:
    for group in groups:
        group.echoes_left = math.ceil(echoes / len(groups))
    return await play(floor, groups, rate)


def total(costs: Sequence[Cost]) -> Cost:
    latencies = [seconds for cost in costs for seconds in cost.latencies]
    return Cost(
        latencies,
        sum(cost.cpu_seconds for cost in costs),
        sum(cost.seconds for cost in costs),
        sum(cost.bytes_per_viewer * cost.moves for cost in costs) / len(latencies),
    )


def _bytes_per_viewer(tables: Sequence[Table | EchoGroup]) -> float:
    return sum(sum(s.bytes_received for s in t.sockets) / len(t.sockets) for t in tables)
