"""A SQLite site's own backups: one for each day on which it runs, and none kept for ever.

The files are the only record, so a restart forgets nothing.
"""

import logging
import re
import shutil
import sqlite3
import threading
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from trash_site.errors import SetupError, one_line

from . import backups, sqlite

logger = logging.getLogger(__name__)

PATTERN = "daily-????-??-??.sqlite3"
AUTOMATIC = re.compile(
    r"(?:daily|before-upgrade|before-restore|damaged)-"
    r"(\d{4}-?\d\d-?\d\d)(?:-\d+)*\.sqlite3(?:-wal|-shm)?"
)
LOOK_SECONDS = 60
RETRY_SECONDS = 3600
# Left free, so that a backup is never what stops moves from being stored.
SPARE_BYTES = 50_000_000
# Moves wait while the file is rewritten, and must not be refused for it.
LARGEST_REWRITTEN = 50_000_000


def start() -> None:
    """On a thread of its own. SQLite lets go of the interpreter while it copies and checks."""
    database = sqlite.live_database() if connection.vendor == "sqlite" else None
    threading.Thread(target=_run, args=[database], name="backups", daemon=True).start()


def tidy(database: Path | None, today: date) -> bool:
    """Says whether it made a backup. With no `database` there are only copies from before a move.

    Nothing expires while the old copies may be all that is left: when today's backup fails, or the
    site has never had anyone in it, and so may stand where a lost one was.
    """
    for folder in (settings.DATA_DIR, backups.usual_folder()):
        backups.clear_abandoned(folder)
    if database and not _has_been_used(database):
        return False
    made = database and settings.TRASH_BACKUPS_KEPT and back_up_if_due(database, today)
    if made:
        logger.info("Made today's backup, %s", made.name)
    for folder in (backups.usual_folder(), database.parent if database else settings.DATA_DIR):
        _expire(folder, today)
    return bool(made)


def rewrite(database: Path) -> None:
    """SQLite overwrites a deleted row, but not always the place from which it had once moved it."""
    if _size(database) <= LARGEST_REWRITTEN:
        _require_room(database, database.parent)
        with closing(sqlite.connect(database)) as live:
            live.execute("VACUUM")


def back_up_if_due(database: Path, today: date) -> Path | None:
    target = backups.usual_folder() / f"daily-{today}.sqlite3"
    if target.exists():
        return None
    with sqlite.lock(database, RETRY_SECONDS):  # another process may be doing the same
        if target.exists():
            return None
        _require_room(database, target.parent)
        backups.back_up(database, target)
        # Only now, so that a failure never costs an older one.
        others = sorted(set(target.parent.glob(PATTERN)) - {target}, reverse=True)
        for old in others[settings.TRASH_BACKUPS_KEPT - 1 :]:
            old.unlink(missing_ok=True)
    return target


def _run(database: Path | None) -> None:
    last_day = timezone.localdate()
    while True:
        today = timezone.localdate()
        try:
            if (tidy(database, today) or today != last_day) and database:
                rewrite(database)
        except (SetupError, OSError, sqlite3.Error) as error:
            logger.error("The daily upkeep failed: %s. It tries again in an hour.", one_line(error))
            time.sleep(RETRY_SECONDS)
        else:
            last_day = today
            time.sleep(LOOK_SECONDS)


def _expire(folder: Path, today: date) -> None:
    for path in folder.glob("*.sqlite3*"):
        if named := AUTOMATIC.fullmatch(path.name):
            with suppress(ValueError):  # no date, and so not ours
                if (today - date.fromisoformat(named[1])).days >= settings.TRASH_BACKUP_DAYS:
                    path.unlink(missing_ok=True)
                    logger.info("Deleted %s, which had expired", path.name)


def _has_been_used(database: Path) -> bool:
    with closing(sqlite.connect(database)) as live:
        return bool(sqlite.last_ids(live).get("accounts_user"))


def _size(database: Path) -> int:
    with closing(sqlite.connect(database)) as live:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(live.execute(query).fetchone()[0])


def _require_room(database: Path, folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    needed = _size(database) + SPARE_BYTES
    if shutil.disk_usage(folder).free < needed:
        raise SetupError(f"The disk is nearly full. Make {needed // 1_000_000} MB of room")
