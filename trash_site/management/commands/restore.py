"""Puts a backup in the place of a SQLite site's database, even while the site runs."""

import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from trash_site.config import data_folder
from trash_site.database import backups, checkpoints, sqlite
from trash_site.errors import SetupError, one_line

# More changes than a table can see between our reading its revision and replacing it.
REVISION_MARGIN = 1000
# For when the old database is lost, and nothing says how far it had got since the backup.
UNKNOWN_MARGIN = 1_000_000


class Command(BaseCommand):
    help = "Replace a SQLite site's data with a backup, and keep a copy of what was there."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")
        parser.add_argument(
            "--noinput",
            "--no-input",
            action="store_false",
            dest="interactive",
            help="do not ask first",
        )

    def handle(self, *args: Any, file: Path, interactive: bool, **options: Any) -> None:
        database = sqlite.live_database()
        if interactive and sys.stdin.isatty() and database.exists() and file.is_file():
            answer = input(f"Replace everything in {database} with {file}? [y/N] ")
            if answer.strip().lower() not in ("y", "yes"):
                raise SetupError("Nothing was restored.")
        previous = restore(file, database)
        self.stdout.write(f"Restored {file}")
        if previous:
            days = settings.TRASH_BACKUP_DAYS
            self.stdout.write(f"What it replaced is kept for {days} days, as {previous}")
        else:
            # It may still have the lost file open, which nothing here can tell.
            self.stdout.write("If the site is running, restart it now.")


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the replaced data is kept, if there was any."""
    if backup.exists() and database.exists() and backup.samefile(database):
        raise SetupError(f"{backup} is the site's own database. Name a backup of it.")
    with backups.working_copy(backup) as (path, secret):
        is_new_secret = secret not in ("", settings.SECRET_KEY) and not data_folder.given_secret()
        if is_new_secret:
            # A running site would keep its old secret, and take every guest for a stranger.
            backups.require_stopped(database)
        previous = _keep(database)
        try:
            if not database.exists():
                database.touch(0o600)
            with closing(sqlite.connect(path)) as copy, closing(sqlite.connect(database)) as live:
                _keep_counters_rising(live, copy)
                # One transaction: a running site sees all the old data, and then all the new.
                copy.backup(live, progress=_give_up_if_locked)
        except (OSError, sqlite3.Error) as error:
            raise SetupError(
                f"Cannot write to {database}: {one_line(error)}. Nothing was restored; "
                "check the permissions and the free space, or stop the site first."
            ) from None
    if is_new_secret:
        data_folder.store_secret(settings.DATA_DIR, secret, replace=True)
    # The whole database went through the log. If this fails, a running site tries again.
    with suppress(OSError, sqlite3.Error):
        checkpoints.checkpoint(database)
    return previous


def _keep(database: Path) -> Path | None:
    """Save what is about to be replaced. A damaged database cannot be copied, so it is moved."""
    if not database.exists() or not database.stat().st_size:
        return None
    try:
        backups.back_up(database, kept := backups.dated_path("before-restore"))
    except backups.Damaged:
        backups.require_stopped(database)  # or it would go on storing moves in the old file
        kept = backups.dated_path("damaged", database.parent)
        for suffix in ("", "-wal", "-shm"):
            if (file := Path(f"{database}{suffix}")).exists():
                file.rename(f"{kept}{suffix}")
    return kept


def _keep_counters_rising(live: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """Open pages ignore a revision that they have passed, and a used id must not come round."""
    copy.execute("BEGIN")
    if live.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_game'").fetchone():
        for code, revision in live.execute("SELECT code, revision FROM games_game").fetchall():
            copy.execute(
                "UPDATE games_game SET revision = max(revision, ?) + ? WHERE code = ?",
                [revision, REVISION_MARGIN, code],
            )
        sqlite.raise_last_ids(copy, sqlite.last_ids(live))
    else:
        copy.execute("UPDATE games_game SET revision = revision + ?", [UNKNOWN_MARGIN])
        sqlite.raise_last_ids(
            copy, {t: n + UNKNOWN_MARGIN for t, n in sqlite.last_ids(copy).items()}
        )
    copy.execute("COMMIT")


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """Each attempt has already waited for the connection's timeout; Python would go on for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")
