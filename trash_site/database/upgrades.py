"""What must surround a migration: a database that answers, a lock, a backup and a transaction."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import translation
from django.utils.translation import gettext as _
from filelock import Timeout

from trash_site.errors import SetupError, one_line

from . import backups, sqlite

logger = logging.getLogger(__name__)


ADVISORY_LOCK = int.from_bytes(b"trash")
TRY_SECONDS = 0.1
QUIET_SECONDS = 10


CREATEDB = "createdb --encoding UTF8 --locale C --template template0 --owner USER NAME"

_wrong_encoding: str | None = None


@contextmanager
def upgrade_lock() -> Iterator[None]:
    """Processes that start together migrate one after the other."""
    with _sqlite_lock() if connection.vendor == "sqlite" else _postgresql_lock():
        yield


@contextmanager
def upgrading(tell: Callable[[str], object]) -> Iterator[None]:
    """On SQLite, an upgrade that fails or is killed leaves the old release's data as it was."""
    applied = MigrationRecorder(connection).applied_migrations()
    is_upgrade = backups.is_behind(applied, "The database") and applied
    if connection.vendor != "sqlite":
        yield
        return
    backup = backups.dated_path("before-upgrade")
    if is_upgrade:
        backups.back_up(sqlite.live_database(), backup)
        tell(f"Upgrading the database. The old one is saved as {backup}")
    try:
        if is_upgrade:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM")  # earlier releases left deleted rows in free pages
        # Foreign keys cannot be switched off inside a transaction. Each migration checks them.
        with connection.constraint_checks_disabled(), transaction.atomic():
            # SQLite alters a table by copying its rows, and so loses its count.
            last_ids = sqlite.last_ids(connection.connection)
            yield
            sqlite.raise_last_ids(connection.connection, last_ids)
    except Exception:
        if is_upgrade:
            backup.unlink()  # or a service that keeps restarting would fill the disk
        raise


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
        _check_encoding()
        yield


def _wait_for(take: Callable[[], bool], hint: str) -> None:
    """In short tries, so that Ctrl-C is heard, and a long wait is explained."""
    explain_at = time.monotonic() + QUIET_SECONDS
    while not take():
        if time.monotonic() > explain_at:
            logger.warning("Waiting for another process to finish with the database.%s", hint)
            explain_at = math.inf
        time.sleep(TRY_SECONDS)


def _check_encoding() -> None:
    """PostgreSQL in any but UTF-8 refuses names in other scripts, or counts their letters wrongly.

    A new database is refused. One that is in use still opens, since most of it works.
    """
    global _wrong_encoding
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        (encoding,) = cursor.fetchone()
    _wrong_encoding = None if encoding == "UTF8" else encoding
    if _wrong_encoding and not MigrationRecorder(connection).has_table():
        raise SetupError(
            f"The database's encoding is {encoding}, and must be UTF8. "
            f"Make it again with: {CREATEDB}"
        )
    if _wrong_encoding:
        with translation.override("en"):
            logger.error(encoding_cure())


def encoding_cure() -> str:
    """Empty if nothing is wrong."""
    if not _wrong_encoding:
        return ""
    return _(
        "This site’s database cannot store every letter, because its encoding is %(encoding)s. "
        "Whoever runs the site can make a UTF8 one with “%(command)s”, and copy the data into it "
        "with pg_dump."
    ) % {"encoding": _wrong_encoding, "command": CREATEDB}
