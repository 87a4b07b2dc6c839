"""What must surround a migration: a backup, and one transaction."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import translation
from django.utils.translation import gettext as _

from trash_site.errors import SetupError

from . import backups, sqlite
from .postgresql import dumps

logger = logging.getLogger(__name__)

CREATEDB = "createdb --encoding UTF8 --locale C --template template0 --owner USER NAME"

_wrong_encoding: str | None = None


class Migrate(migrate.Command):
    """Django's own, fit to run inside one transaction."""

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action.endswith("apply_success") and connection.vendor == "postgresql":
            connection.check_constraints()  # or the next could not alter the rows' table
        super().migration_progress_callback(action, *args, **kwargs)


@contextmanager
def upgrading(tell: Callable[[str], object]) -> Iterator[None]:
    """An upgrade that fails or is killed leaves the old release's data as it was."""
    if connection.vendor == "postgresql":
        _check_encoding()
    applied = MigrationRecorder(connection).applied_migrations()
    is_upgrade = backups.is_behind(applied, "The database") and applied
    if backup := _back_up_first() if is_upgrade else None:
        tell(f"Upgrading the database. The old one is saved as {backup}")
    try:
        if connection.vendor == "sqlite":
            if is_upgrade:
                with connection.cursor() as cursor:
                    cursor.execute("VACUUM")  # earlier releases left deleted rows in free pages
            with _sqlite_transaction():
                yield
        else:
            with transaction.atomic():
                yield
    except Exception:
        if backup:
            backup.unlink()  # or a service that keeps restarting would fill the disk
        raise


def _back_up_first() -> Path | None:
    database, backup = backups.own_file(), backups.dated_path("before-upgrade")
    if database:
        backups.back_up(database, backup)
        return backup
    if not settings.TRASH_BACKUPS_KEPT:
        return None
    try:
        backups.back_up(None, backup)
    except dumps.Unavailable as error:  # such a site has always had backups by other means
        logger.warning("Upgrading with no backup. %s", error)
        return None
    except SetupError as error:
        raise SetupError(f"{error} To upgrade without one, set TRASH_BACKUPS_KEPT=0.") from None
    return backup


@contextmanager
def _sqlite_transaction() -> Iterator[None]:
    # Foreign keys cannot be switched off inside a transaction. Each migration checks them.
    with connection.constraint_checks_disabled(), transaction.atomic():
        # SQLite alters a table by copying its rows, and so loses its count.
        last_ids = sqlite.last_ids(connection.connection)
        yield
        sqlite.raise_last_ids(connection.connection, last_ids)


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
