"""A SQLite site's file, or a copy of it, reached from outside the site's own connection."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from django.db import connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from filelock import FileLock

from trash_site.config import stores


def live_database() -> Path:
    return Path(connection.settings_dict["NAME"])


def lock(database: Path, seconds: float) -> FileLock:
    """Upgrades, daily backups and checkpoints take turns at it."""
    return FileLock(f"{database}.lock", timeout=seconds)


def connect(path: Path, timeout: float = 20) -> sqlite3.Connection:
    """Never creates the file."""
    uri = f"{file_uri(path.absolute())}?mode=rw"
    opened = sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None)
    opened.executescript(stores.SQLITE_SAFETY)
    return opened


@contextmanager
def attached(path: Path) -> Iterator[str]:
    """The alias by which the ORM reaches that file, in this thread alone."""
    alias, config = "attached", stores.sqlite(path)
    connections[alias] = DatabaseWrapper(
        connections.configure_settings({"default": config})["default"], alias
    )
    try:
        with closing(connections[alias]):
            yield alias
    finally:
        del connections[alias]


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows share's name goes in the path."""
    text = path.as_posix()
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), safe="/:")


def last_ids(database: sqlite3.Connection) -> dict[str, int]:
    """The last id that each table gave out, which can be higher than any row's.

    Upgrades, restores and moves keep them, so that an old link never leads to something new.
    """
    if not database.execute(
        "SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'"
    ).fetchone():
        return {}
    return dict(database.execute("SELECT name, seq FROM sqlite_sequence"))


def raise_last_ids(database: sqlite3.Connection, least: Mapping[str, int]) -> None:
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    now = last_ids(database)
    for table, last_id in least.items():
        if table in now and now[table] < last_id:
            database.execute("UPDATE sqlite_sequence SET seq = ? WHERE name = ?", [last_id, table])
        elif table not in now and table in tables:
            database.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last_id])
