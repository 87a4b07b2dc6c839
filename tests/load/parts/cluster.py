"""The same as `cpu`, for one process on PostgreSQL and Redis."""

import subprocess
from collections.abc import AsyncIterator
from importlib.util import find_spec

import pytest

from tests.support.services import PostgreSQL, Redis, program

from ..options import Options
from ..report import CannotRun, Row, ratio
from ..traffic import RATE
from . import cpu


class DurablePostgreSQL(PostgreSQL):
    """A commit waits for the disk, as on a real site."""

    def command(self) -> list[str]:
        return [*super().command(), "--fsync=on"]


def require_services() -> None:
    if not all(map(find_spec, ("psycopg", "channels_redis"))):
        raise CannotRun('It needs the "cluster" extra.')
    for name in ("postgres", "redis-server"):
        print(f"  {_version(name)}")


async def run(options: Options) -> AsyncIterator[Row]:
    require_services()
    with DurablePostgreSQL() as postgresql, Redis() as redis:
        layer = {"REDIS_URL": redis.url()}
        stores = {"DATABASE_URL": postgresql.migrated_database(), **layer}
        moves, [floor, in_memory] = await cpu.measure(options, stores, layer, {})
    for row in cpu.rows(moves, floor, most_times=16):
        yield row
    for load, move, unit in zip((f"at {RATE}/s", "flat out"), moves, in_memory, strict=True):
        yield Row(f"{load}: CPU per in-memory echo", unit.cpu_ms, "ms")
        yield Row(f"{load}: move against that", ratio(move.cpu_ms, unit.cpu_ms), "times")


def _version(name: str) -> str:
    try:
        path = program(name)
    except (pytest.skip.Exception, pytest.fail.Exception) as missing:
        raise CannotRun(str(missing)) from None
    return subprocess.check_output([path, "--version"], text=True).partition(" sha=")[0].strip()
