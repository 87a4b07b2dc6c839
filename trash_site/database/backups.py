"""Backups of a SQLite site. Each is a SQLite database, with one more table for the secret."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from trash_site.config import data_folder
from trash_site.errors import SetupError, one_line

from .sqlite import connect, file_uri

SECRET_TABLE = "trash_backup"

SCRATCH_PREFIX = ".unfinished-"
SCRATCH_LOCK = "lock"
SCRATCH_COPY = "copy.sqlite3"
SECONDS_TO_LOCK = 60

OUR_APPS = ("games", "accounts")


def usual_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def dated_path(label: str, folder: Path | None = None) -> Path:
    """A name that is not yet taken."""
    folder = folder or usual_folder()
    stem = f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    path, number = folder / f"{stem}.sqlite3", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.sqlite3"
    return path


def back_up(database: Path, target: Path) -> None:
    """Safe while the site runs. The file appears only once it is whole and checked."""
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with scratch_file(target.parent) as draft:
            with _checked_copy(database, draft) as copy:
                # Guests have only their cookie, which is worthless without the secret.
                if not data_folder.given_secret():
                    copy.execute(f"CREATE TABLE {SECRET_TABLE} (secret TEXT NOT NULL)")
                    copy.execute(f"INSERT INTO {SECRET_TABLE} VALUES (?)", [settings.SECRET_KEY])
            with draft.open("r+b") as file:
                os.fsync(file.fileno())  # not every SQLite does so after VACUUM INTO
            os.replace(draft, target)
    except (OSError, sqlite3.OperationalError) as error:
        raise SetupError(
            f"Cannot write the backup {target}: {_reason(error)}. "
            "Check the folder's permissions and free space."
        ) from None


@contextmanager
def working_copy(source: Path) -> Iterator[tuple[Path, str]]:
    """A checked copy of a backup or a site's database, brought up to date; and its secret."""
    if not source.is_file():
        raise SetupError(f"There is no file {source}. Check the name.")
    data_folder.prepare(settings.DATA_DIR)
    with scratch_file(settings.DATA_DIR) as path:
        try:
            with _checked_copy(source, path) as copy:
                tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
                if not {"django_migrations", "games_game"} <= tables:
                    raise SetupError(f"{source} is not a backup of this site. Choose another file.")
                secret = ""
                if SECRET_TABLE in tables:
                    (secret,) = copy.execute(f"SELECT max(secret) FROM {SECRET_TABLE}").fetchone()
                    copy.execute(f"DROP TABLE {SECRET_TABLE}")
                applied = set(copy.execute("SELECT app, name FROM django_migrations"))
        except sqlite3.OperationalError as error:
            raise SetupError(
                f"Cannot copy {source}: {_reason(error)}. Check its permissions and the free space."
            ) from None
        if is_behind(applied, str(source)):
            _migrate(path)
        yield path, secret or ""


def require_stopped(database: Path) -> None:
    if not database.is_file():
        return
    try:
        with closing(connect(database, timeout=1)) as probe:
            probe.execute("PRAGMA locking_mode=EXCLUSIVE")
            probe.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.DatabaseError as error:
        # Any other fault is reported when the file is copied.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise SetupError(f"{database} is in use. Stop the site, then try again.") from None


class Damaged(SetupError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path} is damaged or is not a database: {reason}. Use an older backup.")


@contextmanager
def _checked_copy(source: Path, path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(connect(source)) as original:
            # Rows and not pages, so nothing that was deleted comes along. They are all from one
            # moment, and under WAL no writer is held up.
            original.execute("VACUUM INTO ?", [file_uri(path.absolute())])
        with closing(connect(path)) as copy:
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
            for (definition,) in copy.execute("SELECT CAST(sql AS BLOB) FROM sqlite_master"):
                (definition or b"").decode()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    except UnicodeDecodeError:  # also from SQLite's own message, which quotes the damage
        verdict = "its schema holds bytes that are not text"
    if verdict != "ok":
        raise Damaged(source, " ".join(verdict.split()))
    with closing(connect(path)) as copy:
        yield copy


def _migrate(path: Path) -> None:
    """In a process of its own, where the copy is the default database that migrations expect."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        environment = {"DATABASE_URL": f"sqlite:///{quote(str(path))}", "TRASH_DATA_DIR": folder}
        result = subprocess.run(
            [sys.executable, "-m", "trash_site", "migrate", "--verbosity", "0"],
            cwd=settings.PACKAGE_DIR.parent,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
    if result.returncode:
        reason = result.stderr.strip().rpartition("\n")[2]
        raise SetupError(f"The copy could not be upgraded, so nothing has changed: {reason}")


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or one_line(error)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """In a hidden folder, with SQLite's side files. If its maker is killed, it is cleared later."""
    clear_abandoned(folder)
    with (
        tempfile.TemporaryDirectory(dir=folder, prefix=SCRATCH_PREFIX) as name,
        FileLock(Path(name, SCRATCH_LOCK), timeout=20),
    ):
        path = Path(name, SCRATCH_COPY)
        path.touch(0o600)
        yield path


def clear_abandoned(folder: Path) -> None:
    for old in folder.glob(f"{SCRATCH_PREFIX}*"):
        if _is_abandoned(old):
            shutil.rmtree(old, ignore_errors=True)


def _is_abandoned(scratch: Path) -> bool:
    with suppress(OSError):
        # The copy is made only once its maker has the lock.
        if (
            scratch / SCRATCH_COPY
        ).exists() or time.time() - scratch.stat().st_mtime > SECONDS_TO_LOCK:
            with FileLock(scratch / SCRATCH_LOCK, timeout=0):
                return True
    return False


def is_behind(applied: Collection[tuple[str, str]], what: str) -> bool:
    """Whether migrations are waiting. Data from a later release is refused."""
    loader = MigrationLoader(None)
    known = set(loader.disk_migrations)
    for migration in loader.disk_migrations.values():
        known.update(migration.replaces)
    if any(app in OUR_APPS and (app, name) not in known for app, name in applied):
        raise SetupError(
            f"{what} was written by a newer release of trash-site. "
            "Upgrade, or restore a backup that this release made."
        )
    return any(node not in applied for node in loader.graph.nodes)
