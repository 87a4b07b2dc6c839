"""Scripted players, a bad network and servers that keep being killed. Nothing may be lost."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple, Protocol

from django.conf import settings as django_settings

from tests.support.services import PostgreSQL, Redis

from ..options import Options
from ..parts.cluster import require_services
from ..plans import Plan
from ..report import Row
from . import alerts, cups, player, tables
from .backstage import Backstage
from .stage import KILLS, HurriedSite, Stage

PLANS = (
    Plan(),
    Plan(3, edition="bicycle"),
    Plan(1, bots=1, turn_seconds=3),
    Plan(2, bots=2, edition="bicycle"),
    Plan(is_rated=True, turn_seconds=3),
    Plan(6),
    Plan(length="short"),
    Plan(3, bots=2, turn_seconds=3),
    Plan(2, bots=1, length="short", turn_seconds=3),
    Plan(edition="bicycle", length="match", is_rated=True, turn_seconds=3),
)
QUICK_BOTS = {"TRASH_PACE": "0.02"}
STALLED_SECONDS = 60  # with no move at any table

FIGURES = (KILLS, *player.FIGURES, *tables.FIGURES, *cups.FIGURES, *alerts.FIGURES)
FAULTS = (*tables.FAULTS, *cups.FAULTS, *alerts.FAULTS)


class Cast(NamedTuple):
    plans: Sequence[Plan]
    absentees: int = 0
    cups: Sequence[tuple[int, int]] = ()  # the players and the rounds of each


class Scene(Protocol):
    async def play(self) -> None: ...

    def audit(self) -> Counter[str]: ...


async def on_sqlite(options: Options) -> AsyncIterator[Row]:
    for row in _rows(await play_through_faults(_cast(options), options.kills)):
        yield row


async def on_cluster(options: Options) -> AsyncIterator[Row]:
    require_services()
    with PostgreSQL() as postgresql, Redis() as redis:
        stores = {"DATABASE_URL": postgresql.migrated_database(), "REDIS_URL": redis.url()}
        counts = await play_through_faults(_cast(options), options.kills, stores, processes=2)
    for row in _rows(counts):
        yield row


async def play_through_faults(
    cast: Cast, kills: int, settings: Mapping[str, str] | None = None, processes: int = 1
) -> Counter[str]:
    """Whatever ends while kills remain is followed by another of its kind."""
    if not django_settings.configured:
        django_settings.configure(USE_I18N=False)  # a witness names cards as the site does
    with ExitStack() as stack:
        stand_ins = stack.enter_context(alerts.StandIns())
        shared = {**QUICK_BOTS, **stand_ins.environment, **(settings or {})}
        first = stack.enter_context(HurriedSite(shared))
        others = [stack.enter_context(HurriedSite(first.environment)) for _ in range(processes - 1)]
        stage = Stage([first, *others], stack.enter_context(Backstage(first.environment)), kills)
        openings: list[Callable[[], Awaitable[Scene]]] = [
            *[partial(cups.start, stage, *size) for size in cast.cups],
            *[partial(alerts.deal, stage, stand_ins)] * cast.absentees,
            *[partial(tables.deal, stage, plan) for plan in cast.plans],
        ]
        scenes = [await opening() for opening in openings]
        await asyncio.gather(*(site.start() for site in stage.sites))

        async def keep_playing(scene: Scene, opening: Callable[[], Awaitable[Scene]]) -> None:
            await scene.play()
            while stage.is_under_fire:
                scenes.append(scene := await opening())
                await scene.play()

        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(stage.fire(moves_between=2 * len(openings) + 2)),
                *map(group.create_task, map(keep_playing, list(scenes), openings)),
            ]
            await _until_done_or_stalled(stage, tasks)
        return sum((scene.audit() for scene in scenes), stage.counts)


async def _until_done_or_stalled(stage: Stage, tasks: Sequence[asyncio.Task[None]]) -> None:
    stage.progress_at = time.monotonic()
    while (await asyncio.wait(tasks, timeout=0.2))[1]:
        if time.monotonic() - stage.progress_at > STALLED_SECONDS:
            for task in tasks:
                task.cancel()
            return


def _cast(options: Options) -> Cast:
    plans = list(islice(cycle(PLANS), options.tables))
    return Cast(plans, absentees=max(1, options.tables // 5), cups=[(8, 3), (2, 5)])


def _rows(counts: Counter[str]) -> list[Row]:
    figures = [Row(name, counts[name]) for name in FIGURES]
    return figures + [Row(name, counts[name], most=0, is_fault=True) for name in FAULTS]
