"""What must surround a migration: a database that answers, a lock and a backup."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from trash_site.errors import SetupError, one_line

from . import backups, schema

ADVISORY_LOCK = int.from_bytes(b"trash")
LOCK_WAIT_SECONDS = 3600


@contextmanager
def upgrade_lock() -> Iterator[None]:
    """Processes that start together migrate one after the other."""
    with _sqlite_lock() if connection.vendor == "sqlite" else _postgresql_lock():
        yield


def back_up_if_behind() -> Path | None:
    applied = MigrationRecorder(connection).applied_migrations()
    if schema.is_behind(applied, "The database") and applied and connection.vendor == "sqlite":
        backups.back_up(backups.live_database(), path := backups.dated_path("before-upgrade"))
        return path
    return None


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    database = backups.live_database()
    try:
        if not database.exists():
            database.touch(0o600)
        # A second, empty database is a file lock on every platform.
        lock = sqlite3.connect(f"{database}.lock", timeout=LOCK_WAIT_SECONDS, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(
            f"Cannot write to {database}: {one_line(error)}. "
            "Check that its folder exists and that you can write to it."
        ) from None
    with closing(lock):
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    import psycopg  # an extra, which SQLite sites do not have

    try:
        # Not through the pool, which reports every failure as a time-out.
        lock = psycopg.connect(autocommit=True, **connection.get_connection_params())
    except psycopg.Error as error:
        raise SetupError(
            f"Cannot connect to PostgreSQL: {one_line(error)}. "
            "Check DATABASE_URL, that the server is running, and that the database exists."
        ) from None
    with closing(lock):
        lock.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        yield
