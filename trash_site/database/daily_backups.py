"""A SQLite site's own backups: one for each day on which it runs, and the newest few kept.

The files are the only record, so a restart forgets nothing.
"""

import logging
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from datetime import date
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from trash_site.errors import SetupError, one_line

from . import backups
from .scratch import locked

logger = logging.getLogger(__name__)

PATTERN = "daily-????-??-??.sqlite3"
LOOK_SECONDS = 60
RETRY_SECONDS = 3600
# Left free, so that a backup is never what stops moves from being stored.
SPARE_BYTES = 50_000_000


def start() -> None:
    """On a thread of its own. SQLite lets go of the interpreter while it copies and checks."""
    if settings.TRASH_BACKUPS_KEPT:
        database = backups.live_database()
        threading.Thread(target=_run, args=[database], name="backups", daemon=True).start()


def back_up_if_due(database: Path, today: date) -> Path | None:
    target = backups.usual_folder() / f"daily-{today}.sqlite3"
    # An empty site has nothing to lose, and may stand where a lost one was.
    if target.exists() or not _has_people(database):
        return None
    with locked(Path(f"{database}.lock"), RETRY_SECONDS):  # another process may be doing the same
        if target.exists():
            return None
        _require_room(database, target.parent)
        backups.back_up(database, target)
        # Only now, so that a failure never costs an older one.
        others = sorted(set(target.parent.glob(PATTERN)) - {target}, reverse=True)
        for old in others[settings.TRASH_BACKUPS_KEPT - 1 :]:
            old.unlink(missing_ok=True)
    return target


def _run(database: Path) -> None:
    while True:
        try:
            if made := back_up_if_due(database, timezone.localdate()):
                logger.info("Made today's backup, %s", made.name)
        except (SetupError, OSError, sqlite3.Error) as error:
            logger.error("Today's backup failed: %s. The next try is in an hour.", one_line(error))
            time.sleep(RETRY_SECONDS)
        else:
            time.sleep(LOOK_SECONDS)


def _has_people(database: Path) -> bool:
    with closing(backups.connect(database)) as live:
        return bool(live.execute("SELECT 1 FROM accounts_user LIMIT 1").fetchall())


def _require_room(database: Path, folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(backups.connect(database)) as live:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        needed = live.execute(query).fetchone()[0] + SPARE_BYTES
    if shutil.disk_usage(folder).free < needed:
        raise SetupError(f"The disk is nearly full. Make {needed // 1_000_000} MB of room")
