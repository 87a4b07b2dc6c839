"""Puts a backup in the place of the site's data, all at once, even while the site runs."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import F, Max
from django.db.models.functions import Greatest
from django.utils import timezone

from games.accounts.models import User
from games.models import Game, SiteSettings
from games.results.services.ledger import count_periods_again
from games.tools import site_settings
from trash_site.config import data_folder
from trash_site.errors import SetupError, one_line, reason_of

from . import backups, checkpoints, locks, sqlite, upgrades
from .backups import SECRET_TABLE
from .postgresql import copying, dumps
from .scratch import scratch_file

# More changes than a table can see between our reading its revision and replacing it.
REVISION_MARGIN = 1000
# For when the old database is lost, and nothing says how far it had got since the backup.
UNKNOWN_MARGIN = 1_000_000
# It comes in with the data and stays until the secret's file is written, so no kill parts the two.
NEW_SECRET_TABLE = "trash_new_secret"
LOGINS_TRIED = 20
SQLITE_MAGIC, DUMP_MAGIC = b"SQLite format 3\0", b"PGDMP"


class NotOurs(SetupError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is not a backup of this site. Choose another file.")


class NeedsPostgreSQL(SetupError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a site on PostgreSQL. Set DATABASE_URL to restore it.")


class Found(NamedTuple):
    """What a backup holds."""

    new_secret: str  # which this site is to take on, if any
    admins: set[tuple[int, datetime]]  # their ids, and when they joined
    logins_hold: bool  # under the secret that the site will have
    time_zone: str  # in which its leaderboards were counted


Check = Callable[[Found], None]  # it may refuse, and nothing is then changed


class _Present(NamedTuple):
    """What is carried over from the data that is replaced."""

    revision: int = 0
    last_ids: dict[str, int] = {}
    choices: SiteSettings | None = None


def restore(backup: Path, check: Check) -> tuple[Path | None, Found]:
    """First comes where the replaced data is kept, if there was any."""
    if not backup.is_file():
        raise SetupError(f"There is no file {backup}. Check the name.")
    data_folder.prepare(settings.DATA_DIR)
    if database := backups.own_file():
        previous, found = _restore_sqlite(backup, database, check)
    else:
        with locks.whole_database():
            previous, found = _restore_postgresql(backup, check)
    ContentType.objects.clear_cache()
    site_settings.refresh()
    if not site_settings.is_set("TRASH_TIME_ZONE"):
        count_periods_again(ZoneInfo(found.time_zone), timezone.now())
    take_on_secret()
    return previous, found


def promise_secret(database: BaseDatabaseWrapper, secret: str) -> None:
    with database.cursor() as cursor:
        cursor.execute(f"DROP TABLE IF EXISTS {NEW_SECRET_TABLE}")
        if secret and not data_folder.given_secret():
            cursor.execute(f"CREATE TABLE {NEW_SECRET_TABLE} (secret TEXT NOT NULL)")
            cursor.execute(f"INSERT INTO {NEW_SECRET_TABLE} VALUES (%s)", [secret])


def take_on_secret() -> None:
    """The last step of a restore, which the next start takes if that was cut short."""
    if secret := _secret_in(connection, NEW_SECRET_TABLE):
        data_folder.store_secret(settings.DATA_DIR, secret, replace=True)
        promise_secret(connection, "")


def _secret_in(database: BaseDatabaseWrapper, table: str) -> str:
    if table not in database.introspection.table_names():
        return ""
    with database.cursor() as cursor:
        cursor.execute(f"SELECT max(secret) FROM {table}")
        return data_folder.usable_secret(cursor.fetchone()[0])


def _begins_with(path: Path, magic: bytes) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(magic)) == magic
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None


def _page_size(database: Path) -> int:
    """From its header, where 1 stands for the largest."""
    with database.open("rb") as file:
        size = int.from_bytes(file.read(18)[16:])
    return size if size > 1 else 65536


def _present(last_ids: dict[str, int]) -> _Present:
    """The database may be of an older release, so this asks little of the models."""
    tables = connection.introspection.table_names()
    if Game._meta.db_table not in tables:
        return _Present()
    revision = Game.objects.aggregate(most=Max("revision"))["most"] or 0
    has_choices = SiteSettings._meta.db_table in tables
    return _Present(revision, last_ids, SiteSettings.objects.first() if has_choices else None)


def _look_into(alias: str, secret: str) -> Found:
    is_new = secret not in ("", settings.SECRET_KEY) and not data_folder.given_secret()
    admins = User.objects.using(alias).filter(is_superuser=True, is_active=True)
    logins = Session.objects.using(alias).order_by("-expire_date")[:LOGINS_TRIED]
    key = secret if is_new else settings.SECRET_KEY
    choices = SiteSettings.objects.using(alias).first() or SiteSettings()
    return Found(
        new_secret=secret if is_new else "",
        admins=set(admins.values_list("pk", "date_joined")),
        logins_hold=not logins or any(_is_signed(each.session_data, key) for each in logins),
        time_zone=choices.zone_of_variable or choices.time_zone or settings.TIME_ZONE,
    )


def _is_signed(session_data: str, secret: str) -> bool:
    try:
        signing.loads(session_data, key=secret, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def _carry_over(
    present: _Present, found: Found, alias: str, own_ids: dict[str, int]
) -> dict[str, int]:
    """Returns the least that each table's last id must be.

    Open pages ignore a revision that they have passed, and a used id must not come round. The
    owner's settings stay too, or going back a day could let strangers in.
    """
    is_same_site = present.last_ids.get(User._meta.db_table) and not found.new_secret
    unknown = 0 if is_same_site else UNKNOWN_MARGIN
    newest = Greatest(F("revision"), present.revision)
    Game.objects.using(alias).update(revision=newest + REVISION_MARGIN + unknown)
    if is_same_site and present.choices and present.choices.origin:  # or nobody has chosen any
        present.choices.save(using=alias)
    elif found.new_secret:  # the site that it came from may still be copying there
        SiteSettings.objects.using(alias).update(backup_folder="", copied_at=None)
    promise_secret(connections[alias], found.new_secret)
    return {
        table: max(own_ids.get(table, 0) + unknown, present.last_ids.get(table, 0))
        for table in own_ids | present.last_ids
    }


# SQLite. The backup is made ready as a copy, which then takes the place of every page.


@contextmanager
def working_copy(source: Path) -> Iterator[tuple[Path, str]]:
    """A checked copy of a backup or a site's database, brought up to date; and its secret."""
    if not source.is_file():
        raise SetupError(f"There is no file {source}. Check the name.")
    if _begins_with(source, DUMP_MAGIC):
        raise NeedsPostgreSQL(source)
    if not _begins_with(source, SQLITE_MAGIC):
        raise NotOurs(source)
    if source.stat().st_size % _page_size(source):  # SQLite would fill the last page with zeros
        raise backups.Damaged(source, "it is cut short")
    data_folder.prepare(settings.DATA_DIR)
    with scratch_file(settings.DATA_DIR) as path:
        try:
            with backups.checked_copy(source, path):
                pass
        except sqlite3.OperationalError as error:
            raise SetupError(
                f"Cannot copy {source}: {reason_of(error)}. "
                "Check its permissions and the free space."
            ) from None
        with sqlite.attached(path) as alias:
            secret, is_behind = _take_out_secret(connections[alias], source)
        if is_behind:
            _migrate(path)
        yield path, secret


def _take_out_secret(restored: BaseDatabaseWrapper, source: Path) -> tuple[str, bool]:
    """Refuses what is no backup of ours. It also says whether migrations are waiting."""
    recorder = MigrationRecorder(restored)
    if not recorder.has_table() or Game._meta.db_table not in restored.introspection.table_names():
        raise NotOurs(source)
    secret = _secret_in(restored, SECRET_TABLE)
    with restored.cursor() as cursor:
        cursor.execute(f"DROP TABLE IF EXISTS {SECRET_TABLE}")
    return secret, backups.is_behind(recorder.applied_migrations(), str(source))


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


def _restore_sqlite(backup: Path, database: Path, check: Check) -> tuple[Path | None, Found]:
    if database.exists() and backup.samefile(database):
        raise SetupError(f"{backup} is the site's own database. Name a backup of it.")
    with working_copy(backup) as (path, secret), sqlite.attached(path) as alias:
        check(found := _look_into(alias, secret))
        previous = _keep(database)
        try:
            if not database.exists():
                database.touch(0o600)
            with closing(sqlite.connect(path)) as copy, closing(sqlite.connect(database)) as live:
                last_ids = sqlite.last_ids(live)
                present = _present(last_ids) if last_ids else _Present()
                least = _carry_over(present, found, alias, sqlite.last_ids(copy))
                sqlite.raise_last_ids(copy, least)
                # One transaction: a running site sees all the old data, and then all the new.
                copy.backup(live, progress=_give_up_if_locked)
        except (OSError, sqlite3.Error) as error:
            raise SetupError(
                f"Cannot write to {database}: {one_line(error)}. Nothing was restored; "
                "check the permissions and the free space, or stop the site first."
            ) from None
    # The whole database went through the log. If this fails, a running site tries again.
    with suppress(OSError, sqlite3.Error):
        checkpoints.checkpoint(database)
    return previous, found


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


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """Each attempt has already waited for the connection's timeout; Python would go on for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")


# PostgreSQL. The tables are replaced, checked and upgraded in one transaction.


def _restore_postgresql(backup: Path, check: Check) -> tuple[Path | None, Found]:
    with ExitStack() as stack:
        if is_dump := _begins_with(backup, DUMP_MAGIC):
            path, secret = stack.enter_context(scratch_file(settings.DATA_DIR)), ""
            try:
                dumps.write_script(backup, path)
            except dumps.Failed as error:
                raise backups.Damaged(backup, str(error)) from None
        else:
            path, secret = stack.enter_context(working_copy(backup))
        previous = backups.dated_path("before-restore") if dumps.our_tables() else None
        if previous:
            backups.back_up(None, previous)
        try:
            with transaction.atomic():
                return previous, _replace_tables(backup, path, is_dump, secret, check)
        except Exception as error:
            if previous and connection.is_usable():  # or the commit may have gone through
                previous.unlink()
            if isinstance(error, DatabaseError):
                raise SetupError(f"PostgreSQL could not restore it: {one_line(error)}.") from None
            raise


def _replace_tables(backup: Path, path: Path, is_dump: bool, secret: str, check: Check) -> Found:
    dumps.lock_our_tables()
    present = _present(copying.last_ids())
    dumps.drop_tables([*dumps.our_tables(), SECRET_TABLE, NEW_SECRET_TABLE])
    is_behind = True
    if is_dump:
        dumps.run_script(path)
        secret, is_behind = _take_out_secret(connection, backup)
    if is_behind:
        call_command(upgrades.Migrate(), verbosity=0, skip_checks=True)
        connection.check_constraints()
    if not is_dump:
        copying.copy_site(path)
    check(found := _look_into(DEFAULT_DB_ALIAS, secret))
    copying.raise_last_ids(_carry_over(present, found, DEFAULT_DB_ALIAS, copying.last_ids()))
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {dumps.listing(dumps.our_tables())}")
    return found
