"""Moves a SQLite site's write-ahead log (WAL) into the database file, and empties it.

SQLite's automatic checkpoints are off, because of its "WAL-reset bug" (sqlite.org/wal.html). Before
3.51.3, a checkpoint that starts with nothing left to copy can miss that a writer is just starting
the log afresh. It then marks the writer's pages as copied, and they are lost.

A writer starts afresh only once the whole log has been copied. So ours take turns, and each begins
by adding a page, which nobody else will copy. Asking for a mode that takes the write lock would not
be enough: SQLite carries on without the lock when it cannot get it.
"""

import logging
import os
import sqlite3
import threading
import time
from contextlib import closing
from functools import cache
from pathlib import Path

from django.db import connection
from filelock import Timeout

from trash_site.errors import one_line

from . import sqlite

logger = logging.getLogger(__name__)

EVERY_SECONDS = 2
TURN_SECONDS = 1
# Writers are held up while a checkpoint waits for readers.
READERS_MILLISECONDS = 50


@cache
def start() -> None:
    """Call as often as you like. With no server, the last connection to close does the work."""
    if connection.vendor == "sqlite":
        database = sqlite.live_database()
        threading.Thread(target=_run, args=[database], name="checkpoints", daemon=True).start()


def checkpoint(database: Path) -> bool:
    """False if the database was too busy. Emptying the log also rids it of deleted rows."""
    try:
        with (
            sqlite.lock(database, TURN_SECONDS),
            closing(sqlite.connect(database, TURN_SECONDS)) as live,
        ):
            live.execute("PRAGMA user_version = 0")  # which writes a page, changed or not
            live.execute(f"PRAGMA busy_timeout = {READERS_MILLISECONDS}")
            return not live.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except Timeout:
        return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            return False
        raise


def _run(database: Path) -> None:
    was_failing = False
    while True:
        time.sleep(EVERY_SECONDS)
        try:
            if os.path.getsize(f"{database}-wal"):
                checkpoint(database)
            was_failing = False
        except FileNotFoundError:
            pass  # no connection is open
        except (OSError, sqlite3.Error) as error:
            if not was_failing:
                logger.error("The database's log cannot be emptied: %s", one_line(error))
            was_failing = True
