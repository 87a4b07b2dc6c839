"""Whole classes behind one address get in and start a round, while other tables play on."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Sequence
from random import Random

from ..client import Table, drop_all, open_tables
from ..options import Options
from ..plans import Plan
from ..report import CannotRun, Row
from ..school import Classroom
from ..servers import Site
from ..traffic import Pace

OTHERS_RATE = 20  # moves a second
OTHERS = [Plan(length="match")] * 8  # long games, so that they outlast the run
LONGEST_SECONDS = 180


async def run(options: Options) -> AsyncIterator[Row]:
    with Site({"TRASH_LIMIT_SCALE": "1"}) as site:
        others = await open_tables(site, await site.open(OTHERS))
        rooms = [await Classroom.prepare(site, n, options.pupils) for n in range(options.classes)]
        await site.settle()
        chance, waits, pace = Random(0), [], Pace(OTHERS_RATE)
        playing = [asyncio.create_task(_keep_playing(table, pace, waits)) for table in others]

        async def pupil(room: Classroom, number: int) -> None:
            viewer = await room.come_in(number, chance.uniform(0, options.arrival))
            playing.append(asyncio.create_task(room.play(viewer, Random(number))))

        async def lesson(room: Classroom) -> None:
            await room.open_door()
            pupils = (pupil(room, number) for number in range(options.pupils))
            await asyncio.gather(room.start_when_all_are_here(), *pupils)

        cpu, started = site.cpu_seconds(), time.monotonic()
        try:
            # Any refusal, of a page or a socket, raises and fails the part.
            await asyncio.wait_for(asyncio.gather(*map(lesson, rooms)), LONGEST_SECONDS)
            seconds, cpu, rush = time.monotonic() - started, site.cpu_seconds() - cpu, len(waits)
            await asyncio.sleep(options.lesson)
            if failed := [task.exception() for task in playing if task.done() and task.exception()]:
                raise CannotRun(f"A table stopped: {failed[0]!r}")
        finally:
            for task in playing:
                task.cancel()
            for room in rooms:
                room.close()
            drop_all(others)
        tablets = [tablet for room in rooms for tablet in room.tablets]
        yield Row("pupils who reached their table, with no refusal", len(tablets))
        yield Row("the last had their cards in", seconds, "s", 60)
        requests = sum(len(tablet.requests) for tablet in tablets)
        yield Row("requests from each tablet", requests / len(tablets))
        yield Row("CPU for each pupil", 1000 * cpu / len(tablets), "ms")
        for row in _latency("meanwhile", waits[:rush]):
            yield row
        yield Row("moves that pupils made", sum(room.moves for room in rooms))
        for row in _latency("as they play", waits[rush:]):
            yield row


async def _keep_playing(table: Table, pace: Pace, waits: list[float]) -> None:
    while not table.is_over:
        await pace.wait()
        waits.append(await table.step())


def _latency(when: str, waits: Sequence[float]) -> list[Row]:
    def at(percentile: int) -> float:
        return 1000 * sorted(waits)[math.ceil(len(waits) * percentile / 100) - 1]

    if not waits:
        return []
    return [
        Row(f"{when}: moves at other tables", len(waits)),
        Row(f"{when}: move to opponent there, median", at(50), "ms"),
        Row(f"{when}: the same, p99", at(99), "ms", 100),
    ]
