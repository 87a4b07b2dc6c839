"""Makes and lists backups. Each is the database in its own format, with a table for the secret."""

import re
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.migrations.loader import MigrationLoader

from trash_site.config import data_folder
from trash_site.errors import SetupError, reason_of

from . import locks, sqlite
from .postgresql import dumps
from .scratch import whole_or_absent
from .sqlite import connect, file_uri

SECRET_TABLE = "trash_backup"
OUR_APPS = ("games", "accounts")
# Not a name with a space or a slash in it, which could not be part of an address.
LISTED = re.compile(r"[\w-][\w.-]*\.(?:sqlite3|dump)", re.ASCII)
# Left free, so that a backup is never what stops moves from being stored.
SPARE_BYTES = 50_000_000


class Backup(NamedTuple):
    path: Path
    made_at: datetime
    size: int


class Damaged(SetupError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path} is damaged or is not a database: {reason}. Use an older backup.")


class FromNewerRelease(SetupError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} was written by a newer release of trash-site. "
            "Upgrade, or restore a backup that this release made."
        )


def own_file() -> Path | None:
    """The site's database. Here and in what takes it, None stands for PostgreSQL."""
    return sqlite.live_database() if connection.vendor == "sqlite" else None


def suffix(database: Path | None) -> str:
    return ".sqlite3" if database else ".dump"


def usual_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def dated_path(label: str, folder: Path | None = None) -> Path:
    """A name that is not yet taken."""
    folder, ending = folder or usual_folder(), suffix(own_file())
    stem = f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    path, number = folder / f"{stem}{ending}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{ending}"
    return path


def listed() -> list[Backup]:
    """Those in the usual folder, the newest first."""
    found = []
    for path in usual_folder().glob("*"):
        with suppress(OSError):  # it has just expired
            if LISTED.fullmatch(path.name) and path.is_file():
                status = path.stat()
                made_at = datetime.fromtimestamp(status.st_mtime, UTC)
                found.append(Backup(path, made_at, status.st_size))
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def back_up_now(target: Path) -> None:
    """For a caller who does not hold `locks.whole_database`, which only a dump needs."""
    database = own_file()
    with nullcontext() if database else locks.whole_database():
        back_up(database, target)


def back_up(database: Path | None, target: Path) -> None:
    """Safe while the site runs. The file appears only once it is whole and checked."""
    try:
        if database is None:
            dumps.require_tools()
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with whole_or_absent(target) as draft:
            if database:
                with checked_copy(database, draft) as copy:
                    _add_secret(copy, "?")
            else:
                _dump(draft)
    except (OSError, sqlite3.OperationalError, dumps.Failed) as error:
        raise SetupError(
            f"Cannot write the backup {target}: {reason_of(error)}. "
            "Check the folder's permissions and free space."
        ) from None


def _dump(path: Path) -> None:
    """pg_dump writes only what is in the database, so the secret is there for as long."""
    with connection.cursor() as cursor:
        _add_secret(cursor, "%s")
        try:
            dumps.dump(path, SECRET_TABLE)
        finally:
            cursor.execute(f"DROP TABLE IF EXISTS {SECRET_TABLE}")


def _add_secret(database: sqlite3.Connection | CursorWrapper, mark: str) -> None:
    """Guests have only their cookie, which is worthless without the secret."""
    database.execute(f"DROP TABLE IF EXISTS {SECRET_TABLE}")
    if not data_folder.given_secret():
        database.execute(f"CREATE TABLE {SECRET_TABLE} (secret TEXT NOT NULL)")
        secret = data_folder.stored_secret(settings.DATA_DIR)
        database.execute(f"INSERT INTO {SECRET_TABLE} VALUES ({mark})", [secret])


def size_of(database: Path | None) -> int:
    if database is None:
        return dumps.database_size()
    with closing(connect(database)) as live:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(live.execute(query).fetchone()[0])


def require_room(size: int, folder: Path) -> None:
    if shutil.disk_usage(folder).free < size + SPARE_BYTES:
        needed = (size + SPARE_BYTES) // 1_000_000
        raise SetupError(f"The disk is nearly full. Make {needed} MB of room.")


def require_room_for_backup(database: Path | None) -> None:
    usual_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    # A dump has no indexes and is compressed.
    require_room(size_of(database) // (1 if database else 4), usual_folder())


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


@contextmanager
def checked_copy(source: Path, path: Path) -> Iterator[sqlite3.Connection]:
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


def is_behind(applied: Collection[tuple[str, str]], what: str) -> bool:
    """Whether migrations are waiting. Data from a later release is refused."""
    loader = MigrationLoader(None)
    known = set(loader.disk_migrations)
    for migration in loader.disk_migrations.values():
        known.update(migration.replaces)
    if any(app in OUR_APPS and (app, name) not in known for app, name in applied):
        raise FromNewerRelease(what)
    return any(node not in applied for node in loader.graph.nodes)
