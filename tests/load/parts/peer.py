"""The site beside boardgame.io, playing the same game by turns under one driver.

boardgame.io shows a move before it saves it, and renders no HTML.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial
from statistics import median

from tests.support.servers import ROOT
from tests.support.services import Redis

from ..options import Options
from ..report import CannotRun, Row, ratio
from ..servers import Server, Site
from ..traffic import RATE, Cost
from .cluster import DurablePostgreSQL, require_services
from .cpu import Costs

SOURCE = ROOT / "tests" / "load" / "peer"
INSTALLED = ROOT / ".pytest_cache" / "peer"
NODE = {"NODE_PATH": str(INSTALLED / "node_modules"), "NODE_ENV": "production"}
PEER = "boardgame.io"
DRIVER_SECONDS = 120  # to deal the tables, beside the loads themselves

Stores = Mapping[str, str]


class Boardgame(Server):
    def __init__(self, stores: Stores) -> None:
        super().__init__({**stores, **NODE})

    def command(self) -> list[str]:
        return ["node", str(SOURCE / "server.js"), str(self.port), str(self.folder / "games")]


async def on_cluster(options: Options) -> AsyncIterator[Row]:
    require_services()
    for row in await _compare(options, _cluster):
        yield row


async def on_files(options: Options) -> AsyncIterator[Row]:
    for row in await _compare(options, partial(nullcontext, {})):
        yield row


@contextmanager
def _cluster() -> Iterator[Stores]:
    """New for each run, so that none pays for the vacuuming of another's rows."""
    with DurablePostgreSQL() as postgresql, Redis() as redis:
        yield {"DATABASE_URL": postgresql.migrated_database(), "REDIS_URL": redis.url()}


async def _compare(options: Options, new_stores: Callable) -> list[Row]:
    stacks: dict[str, Callable[[Stores], Server]] = {PEER: Boardgame}
    for python in options.python or [sys.executable]:
        stacks[f"{len(stacks)}. {_version(python)}"] = partial(Site, python=python)
    _install()
    runs: dict[str, list[Costs]] = {name: [] for name in stacks}
    for _ in range(options.rounds):
        for name, new_server in stacks.items():
            with new_stores() as stores, new_server(stores) as server:
                await server.start()
                runs[name].append(await drive(server, options.few_tables, options.load))
    rows, peers_rate = [], median(run.flat_out.rate for run in runs[PEER])
    for name, costs in runs.items():
        paced, flat_out = zip(*costs, strict=True)
        rate = median(cost.rate for cost in flat_out)
        rows += [
            Row(f"{name}: moves made flat out", rate, "a second"),
            Row(f"{name}: CPU per move", median(cost.cpu_ms for cost in flat_out), "ms"),
            Row(f"{name}: median at {RATE}/s", median(c.latency_ms(50) for c in paced), "ms"),
            Row(f"{name}: p99 at {RATE}/s", median(c.latency_ms(99) for c in paced), "ms"),
        ]
        if name != PEER:
            rows.append(Row(f"{name}: moves against {PEER}'s", ratio(rate, peers_rate), "times"))
    return rows


async def drive(server: Server, tables: int, seconds: int) -> Costs:
    kind = "boardgame" if isinstance(server, Boardgame) else "site"
    words = map(str, [SOURCE / "driver.js", kind, server.port, tables, seconds])
    driver = await asyncio.create_subprocess_exec(
        "node", *words, env=os.environ | NODE, stdout=subprocess.PIPE, limit=2**24
    )
    costs, cpu = [], 0.0
    try:
        async with asyncio.timeout(DRIVER_SECONDS + 3 * seconds):
            async for line in driver.stdout:
                load, before, cpu = json.loads(line), cpu, server.cpu_seconds()
                costs.append(Cost(load["latencies"], cpu - before, load["seconds"]))
            if await driver.wait():
                raise CannotRun("The driver failed, for the reason above.")
    finally:
        if driver.returncode is None:
            driver.kill()
            await driver.wait()
    _warming_up, paced, flat_out = costs
    return Costs(paced, flat_out)


def _install() -> None:
    if not (npm := shutil.which("npm")):
        raise CannotRun("It needs Node.js 20 or later, with npm.")
    INSTALLED.mkdir(parents=True, exist_ok=True)
    shutil.copy(SOURCE / "package.json", INSTALLED)
    quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    if subprocess.run([npm, "install", *quietly], cwd=INSTALLED, stdout=subprocess.PIPE).returncode:
        raise CannotRun(f"npm could not install {PEER}, for the reason above.")


def _version(python: str) -> str:
    try:
        return subprocess.check_output([python, "--version"], text=True).strip()
    except (OSError, subprocess.CalledProcessError) as error:
        raise CannotRun(f"--python {python} does not run: {error}") from None
