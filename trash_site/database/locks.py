"""Upgrades, automatic backups and restores take turns, across processes."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from django.db import connection
from filelock import Timeout

from trash_site.errors import SetupError, one_line

from . import sqlite

logger = logging.getLogger(__name__)

ADVISORY_LOCK = int.from_bytes(b"trash")
TRY_SECONDS = 0.1
QUIET_SECONDS = 10


@contextmanager
def whole_database() -> Iterator[None]:
    """Play goes on meanwhile. Never take it twice."""
    with _sqlite_lock() if connection.vendor == "sqlite" else _postgresql_lock():
        yield


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    database = sqlite.live_database()
    lock = sqlite.lock(database, 0)

    def take() -> bool:
        with suppress(Timeout):
            lock.acquire()
        return lock.is_locked

    try:
        if not database.exists():
            database.touch(0o600)
        _wait_for(take, "")
    except OSError as error:
        raise SetupError(
            f"Cannot write to {database}: {one_line(error)}. "
            "Check that its folder exists and that you can write to it."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    import psycopg  # an extra, which SQLite sites do not have

    from .postgresql.watchdog import WatchedConnection

    try:
        # Not through the pool, which reports every failure as a time-out.
        lock = WatchedConnection.connect(autocommit=True, **connection.get_connection_params())
        lock.execute_within(QUIET_SECONDS, "SELECT 1")  # a pooler lets us in while its server hangs
    except psycopg.Error as error:
        raise SetupError(
            f"Cannot connect to PostgreSQL: {one_line(error)}. "
            "Check DATABASE_URL, that the server is running, and that the database exists."
        ) from None

    def take() -> bool:
        taken = lock.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        return taken.fetchall() == [(True,)]

    # A transaction's lock. A session's would outlive this process in a pooler's connection.
    with closing(lock), lock.transaction():
        lock.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        _wait_for(take, " If there is none, and you use pgbouncer, restart that.")
        yield


def _wait_for(take: Callable[[], bool], hint: str) -> None:
    """In short tries, so that Ctrl-C is heard, and a long wait is explained."""
    explain_at = time.monotonic() + QUIET_SECONDS
    while not take():
        if time.monotonic() > explain_at:
            logger.warning("Waiting for another process to finish with the database.%s", hint)
            explain_at = math.inf
        time.sleep(TRY_SECONDS)
