"""The site's own backups: one for each day on which it runs, and none kept for ever.

The files are the only record, so a restart forgets nothing.
"""

import logging
import re
import sqlite3
import threading
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from games.accounts.models import User
from games.tools import outcomes, periods
from trash_site.errors import SetupError, one_line

from . import alarms, backups, locks, scratch, sqlite
from .postgresql import copying, dumps

logger = logging.getLogger(__name__)

DAILY = re.compile(r"daily-\d{4}-\d\d-\d\d\.(?:sqlite3|dump)")
AUTOMATIC = re.compile(
    r"(?:daily|before-upgrade|before-restore|damaged)-"
    r"(\d{4}-?\d\d-?\d\d)(?:-\d+)*\.(?:sqlite3(?:-wal|-shm)?|dump)"
)
LOOK_SECONDS = 60
RETRY_SECONDS = 3600
# Moves wait while the file is rewritten, and must not be refused for it.
LARGEST_REWRITTEN = 50_000_000


def start() -> None:
    """On a thread of its own. SQLite lets go of the interpreter while it copies and checks."""
    threading.Thread(target=_run, args=[backups.own_file()], name="backups", daemon=True).start()


def today() -> date:
    return periods.day_of(timezone.now())


def tidy(database: Path | None, day: date) -> bool:
    """Says whether it made a backup.

    Nothing expires while the old copies may be all that is left: when today's backup fails, or the
    site has never had anyone in it, and so may stand where a lost one was.
    """
    for folder in (settings.DATA_DIR, backups.usual_folder()):
        scratch.clear_abandoned(folder)
    if not _has_been_used(database):
        return False
    made = None
    try:
        if settings.TRASH_BACKUPS_KEPT:
            made = back_up_if_due(database, day)
        outcomes.worked(outcomes.BACKUP)
    except dumps.Unavailable as error:  # the database is well, so the old copies may go
        alarms.sound(outcomes.BACKUP, str(error))
    if made:
        logger.info("Made today's backup, %s", made.name)
    for folder in (backups.usual_folder(), database.parent if database else settings.DATA_DIR):
        expire(folder, day)
    return bool(made)


def rewrite(database: Path) -> None:
    """SQLite overwrites a deleted row, but not always the place from which it had once moved it."""
    if (size := backups.size_of(database)) <= LARGEST_REWRITTEN:
        backups.require_room(size, database.parent)
        with closing(sqlite.connect(database)) as live:
            live.execute("VACUUM")


def path_for(database: Path | None, day: date) -> Path:
    return backups.usual_folder() / f"daily-{day}{backups.suffix(database)}"


def back_up_if_due(database: Path | None, day: date) -> Path | None:
    target = path_for(database, day)
    if target.exists():
        return None
    if database is None:
        dumps.require_tools()
    # Another process may be doing the same.
    with sqlite.lock(database, RETRY_SECONDS) if database else locks.whole_database():
        if target.exists():
            return None
        backups.require_room_for_backup(database)
        backups.back_up(database, target)
        keep_the_newest(target)
    return target


def keep_the_newest(latest: Path) -> None:
    """Only once that one is whole, so that a failure never costs an older one."""
    daily = {path for path in latest.parent.iterdir() if DAILY.fullmatch(path.name)}
    for old in sorted(daily - {latest}, reverse=True)[settings.TRASH_BACKUPS_KEPT - 1 :]:
        old.unlink(missing_ok=True)


def expire(folder: Path, day: date) -> None:
    for path in folder.glob("*"):
        if named := AUTOMATIC.fullmatch(path.name):
            with suppress(ValueError):  # no date, and so not ours
                if (day - date.fromisoformat(named[1])).days >= settings.TRASH_BACKUP_DAYS:
                    path.unlink(missing_ok=True)
                    logger.info("Deleted %s, which had expired", path.name)


def _run(database: Path | None) -> None:
    last_day = today()
    while True:
        day, pause = today(), LOOK_SECONDS
        try:
            if (tidy(database, day) or day != last_day) and database:
                _try_rewriting(database)
            last_day = day
        except (SetupError, OSError, sqlite3.Error) as error:
            alarms.sound(outcomes.BACKUP, f"{one_line(error)}.")
            pause = RETRY_SECONDS
        except Error:
            pass  # PostgreSQL is down, as the log says already
        finally:
            connection.close()
        time.sleep(pause)


def _try_rewriting(database: Path) -> None:
    try:
        rewrite(database)
    except (SetupError, OSError, sqlite3.Error) as error:
        logger.error("The database could not be rewritten today: %s", one_line(error))


def _has_been_used(database: Path | None) -> bool:
    if database is None:
        return bool(copying.last_ids().get(User._meta.db_table))
    with closing(sqlite.connect(database)) as live:
        return bool(sqlite.last_ids(live).get(User._meta.db_table))
