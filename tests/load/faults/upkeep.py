"""Kills an upgrade, a backup and a restore at any moment. Each must happen wholly or not at all."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import psutil

from tests.site.support import Site
from tests.stored.support import store, store_second_release_on_postgresql
from tests.support import forks
from tests.support.services import PostgreSQL, program

from ..options import Options
from ..parts.cluster import require_services
from ..report import Row

WHOLE = (
    "SELECT app, name FROM django_migrations",
    "SELECT id, username FROM accounts_user",
    "SELECT id, code, version FROM games_game",
    "SELECT game_id, number, text FROM games_move",
    "SELECT game_id, place FROM games_result",
)
NOT_INHERITED = {"TRASH_SECRET_KEY": "", "TRASH_BACKUP_DATABASE_URL": ""}
FAULTS = ("left neither the old data nor the new", "left a backup that is not whole")
# Of an uninterrupted run's time. Before the first it is only starting.
EARLIEST, LATEST = 0.4, 1.1


class Stores:
    """Makes sites, each on a database of its own."""

    def __init__(self, folder: Path, postgresql: PostgreSQL | None) -> None:
        self.folder, self.postgresql = folder, postgresql

    def new(self, like: Site | None = None) -> Site:
        folder, url = Path(tempfile.mkdtemp(dir=self.folder)), ""
        if like:
            shutil.copytree(like.folder, folder, dirs_exist_ok=True)
        if self.postgresql:
            name = like.environment["DATABASE_URL"].rpartition("/")[2] if like else "template0"
            url = self.postgresql.new_database(f"TEMPLATE {name}")
        return Site(folder, DATABASE_URL=url, TRASH_BACKUPS_KEPT="7", **NOT_INHERITED)

    def second_release(self) -> Site:
        site = self.new()
        if self.postgresql:
            store_second_release_on_postgresql(site)
        else:
            store(site, "release-2")
            site.does("check")  # which makes its secret
        return site


async def run(options: Options) -> AsyncIterator[Row]:
    require_services()
    with tempfile.TemporaryDirectory(prefix="trash-bench-") as folder, PostgreSQL() as postgresql:
        for name, server in (("SQLite", None), ("PostgreSQL", postgresql)):
            stores = Stores(Path(folder), server)
            old, large = stores.second_release(), stores.new()
            large.does("migrate")
            large.does(
                "fill_site",
                "--accounts",
                max(10, options.stored // 20),
                "--results",
                options.stored,
            )
            large.does("backup", file := Path(folder, name))
            (upgraded := stores.new(old)).does("migrate")
            for site, command in [
                (old, ["migrate"]),
                (large, ["backup"]),
                (upgraded, ["restore", file]),
            ]:
                counts, seconds = _interrupt(
                    lambda s=site, st=stores: st.new(s), command, options.cuts
                )
                title = f"{name}, {command[0]}"
                yield Row(f"{title}: uninterrupted", seconds, "s")
                for outcome in ("was killed before it was done", "was done"):
                    yield Row(f"{title}: {outcome}", counts[outcome])
                for fault in FAULTS:
                    yield Row(f"{title}: {fault}", counts[fault], most=0, is_fault=True)


def _interrupt(
    fresh: Callable[[], Site], command: list[Any], cuts: int
) -> tuple[Counter[str], float]:
    site, chance, counts = fresh(), random.Random(0), Counter[str]()
    before, began = _state(site), time.monotonic()
    site.does(*command)
    seconds, after = time.monotonic() - began, _state(site)
    for cut in range(cuts):
        site = fresh()
        share = EARLIEST + (LATEST - EARLIEST) * (cut + chance.random()) / cuts
        was_killed = _kill_after(site, command, seconds * share)
        counts["was killed before it was done" if was_killed else "was done"] += 1
        if command[0] == "restore":
            site.does("migrate")  # as the next start does
        counts[FAULTS[0]] += _state(site) not in (before, after)
        counts[FAULTS[1]] += not all(map(_is_whole, site.folder.glob("backups/[!.]*")))
        if was_killed and command[0] == "migrate":
            site.does("migrate")
            counts[FAULTS[0]] += _state(site) != after
    return counts, seconds


def _kill_after(site: Site, command: list[Any], seconds: float) -> bool:
    """With its children, as when the power goes."""
    with tempfile.TemporaryFile("w") as output:
        arguments = [sys.executable, "manage.py", *map(str, command)]
        process = forks.start(arguments, env=os.environ | site.environment, stdout=output)
        time.sleep(seconds)
        with suppress(psutil.Error):
            children = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            for child in children:
                child.kill()
        return process.wait() != 0


def _state(site: Site) -> tuple[object, ...]:
    return *(sorted(site.query(each)) for each in WHOLE), (site.folder / "secret").read_text()


def _is_whole(backup: Path) -> bool:
    if backup.suffix == ".dump":
        return not subprocess.run(
            [program("pg_restore"), f"--file={os.devnull}", backup]
        ).returncode
    with closing(sqlite3.connect(backup)) as file:
        is_sound = file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return is_sound and bool(file.execute("SELECT secret FROM trash_backup").fetchall())
