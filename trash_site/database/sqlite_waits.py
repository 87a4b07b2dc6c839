"""Ends a server's waits for a SQLite file that is held locked. One that is only busy is waited for.

SQLite's own wait cannot tell the two apart, and each job in a queue would sit through all of it.
"""

import logging
import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.signals import connection_created

logger = logging.getLogger(__name__)

TRY_MILLISECONDS = 20
# With the lock taken, and nothing stored by anyone.
HELD_SECONDS = 5
# Once it is held, one try speaks for all who would write in this time, so a queue drains at once.
UNTRIED_SECONDS = 0.1
LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)

_found_held_at: float | None = None


def start() -> None:
    """Call with no connection open. Commands and migrations never do, and wait as SQLite would."""
    connection_created.connect(_take_over_waiting)


def _take_over_waiting(connection: Any, **_: Any) -> None:
    connection.connection.execute(f"PRAGMA busy_timeout = {TRY_MILLISECONDS}")
    if _execute not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _execute)


def _execute(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    global _found_held_at
    if _found_held_at and sql.startswith("BEGIN") and _was_held_within(UNTRIED_SECONDS):
        raise OperationalError("database is locked")
    wait = None
    while True:
        try:
            result = execute(sql, params, many, context)
        except OperationalError as error:
            # Of many rows outside a transaction, some may be stored already.
            if many or getattr(error.__cause__, "sqlite_errorcode", 0) not in LOCKED:
                raise
            wait = wait or _Wait(context["connection"])
            if not wait.is_worth_it():
                raise
        else:
            if _found_held_at and context["connection"].connection.in_transaction:
                _found_held_at = None  # we have the lock
            return result


def _was_held_within(seconds: float) -> bool:
    found_at = _found_held_at
    return found_at is not None and time.monotonic() - found_at < seconds


class _Wait:
    def __init__(self, connection: Any) -> None:
        self._database: sqlite3.Connection = connection.connection
        self._changed_at = time.monotonic()
        self._ends_at: float = self._changed_at + connection.settings_dict["OPTIONS"]["timeout"]
        self._version = self._read_version()

    def is_worth_it(self) -> bool:
        global _found_held_at
        time.sleep(0.001)  # SQLite does not pause for a connection that is still reading
        now, version = time.monotonic(), self._read_version()
        if version != self._version:
            self._version, self._changed_at, _found_held_at = version, now, None
        if not _was_held_within(HELD_SECONDS):
            if now - self._changed_at <= HELD_SECONDS:
                return now < self._ends_at
            logger.error("The database is held locked. Close any other program that has it open.")
        _found_held_at = now
        return False

    def _read_version(self) -> object:
        """It changes whenever another connection commits."""
        try:
            return self._database.execute("PRAGMA data_version").fetchall()
        except sqlite3.OperationalError:
            return None
