"""The last id that each table gave out. It can be higher than any row's, and must never fall.

Results name a deleted player by id, so whoever got that id next would get their games.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager

from django.db import connection

from . import backups


def read(database: sqlite3.Connection) -> dict[str, int]:
    if not database.execute(
        "SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'"
    ).fetchone():
        return {}
    return dict(database.execute("SELECT name, seq FROM sqlite_sequence"))


def raise_to(database: sqlite3.Connection, last_ids: Mapping[str, int]) -> None:
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    now = read(database)
    for table, last_id in last_ids.items():
        if table in now and now[table] < last_id:
            database.execute("UPDATE sqlite_sequence SET seq = ? WHERE name = ?", [last_id, table])
        elif table not in now and table in tables:
            database.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last_id])


@contextmanager
def kept() -> Iterator[None]:
    """Round a migration. SQLite alters a table by copying its rows, and loses its count."""
    if connection.vendor != "sqlite":
        yield
        return
    with closing(backups.connect(backups.live_database())) as database:
        before = read(database)
    try:
        yield
    finally:
        with closing(backups.connect(backups.live_database())) as database:
            raise_to(database, before)
