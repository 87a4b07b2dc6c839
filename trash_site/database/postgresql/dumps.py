"""Backups of a PostgreSQL site, through its own pg_dump and pg_restore."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection, transaction

from trash_site.errors import SetupError

# The database may hold another program's tables too.
OUR_PREFIXES = ("accounts_", "auth_", "axes_", "django_", "games_")
# Comments, psql's own commands, and settings that would outlast the restore on this connection.
LEFT_OUT = (b"--", b"\\", b"SET ", b"SELECT pg_catalog.set_config")
END_OF_ROWS = b"\\.\n"
LOCK_TRIES = 5


class Unavailable(SetupError):
    """No dump can be made or read until whoever runs the site changes something."""


class Failed(Exception):
    pass


def database_size() -> int:
    return int(_ask("SELECT pg_database_size(current_database())"))


def our_tables() -> list[str]:
    return [
        each for each in connection.introspection.table_names() if each.startswith(OUR_PREFIXES)
    ]


def listing(tables: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, tables))


def require_tools() -> None:
    _program("pg_dump"), _program("pg_restore")
    # A pooler makes up the number of its own that it gives each client.
    is_pooled = _ask("SELECT pg_backend_pid()") != connection.connection.info.backend_pid
    if is_pooled and not settings.TRASH_BACKUP_DATABASE_URL:
        # It would empty the search path of a connection that the site is then given.
        raise Unavailable(
            "pg_dump must not go through a pooler such as pgbouncer. "
            "Set TRASH_BACKUP_DATABASE_URL to PostgreSQL's own address."
        )


def dump(path: Path, *more_tables: str) -> None:
    address, password = _address()
    tables = [f"--table={each}" for each in (*(f"{p}*" for p in OUR_PREFIXES), *more_tables)]
    options = ["--format=custom", "--encoding=UTF8", "--no-password", "--lock-wait-timeout=60s"]
    _run("pg_dump", *options, *tables, f"--file={path}", f"--dbname={address}", **password)
    write_script(path, Path(os.devnull))  # which reads all of it


def write_script(source: Path, script: Path) -> None:
    options = ["--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces"]
    _run("pg_restore", *options, f"--file={script}", str(source.absolute()))


def lock_our_tables() -> None:
    """Until the transaction ends. Games come first, as in `writing_alone`."""
    tables = sorted(our_tables(), key=lambda name: name != "games_game")
    for tries_left in reversed(range(LOCK_TRIES if tables else 0)):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {listing(tables)}")
                return
        except OperationalError as error:
            if not tries_left or getattr(error.__cause__, "sqlstate", "") != "40P01":  # a deadlock
                raise


def drop_tables(tables: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE IF EXISTS {listing(tables)}")


def run_script(script: Path) -> None:
    """On the site's connection, since psql's transaction could not also check and upgrade it."""
    statement = b""
    with script.open("rb") as lines, connection.cursor() as cursor, connection.wrap_database_errors:
        for line in lines:
            if not statement and (line.startswith(LEFT_OUT) or not line.strip()):
                continue
            statement += line
            if not line.rstrip().endswith(b";"):
                continue
            if statement.startswith(b"COPY "):
                with cursor.copy(statement) as copy:
                    for row in takewhile(END_OF_ROWS.__ne__, lines):
                        copy.write(row)
            else:
                cursor.execute(statement.decode(errors="replace"))
            statement = b""


def _address() -> tuple[str, dict[str, str]]:
    """The password is kept apart, since anyone on the machine can read a command's arguments."""
    from psycopg import conninfo  # an extra, which SQLite sites do not have

    own = connection.settings_dict
    parts: dict[str, Any] = {
        **{name: value for name, value in own["OPTIONS"].items() if name != "pool"},
        **{part.lower(): own[part] or None for part in ("USER", "PASSWORD", "HOST", "PORT")},
        "dbname": own["NAME"],
        **conninfo.conninfo_to_dict(settings.TRASH_BACKUP_DATABASE_URL),
        "application_name": "trash-site backup",
    }
    password = parts.pop("password")
    return conninfo.make_conninfo(**parts), {"PGPASSWORD": password} if password else {}


def _program(name: str) -> str:
    """The server's own release if it is where Debian keeps it. An older one cannot read it."""
    release = int(_ask("SHOW server_version_num")) // 10_000
    folders = [f"/usr/lib/postgresql/{release}/bin", os.environ.get("PATH", "")]
    if path := shutil.which(name, path=os.pathsep.join(folders)):
        said = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
        if (number := re.search(r"\d+", said)) and int(number[0]) >= release:
            return path
    raise Unavailable(
        f"The site needs {name}, from PostgreSQL {release} or later. "
        "Install it: on Debian, it is in postgresql-client."
    )


def _run(name: str, *arguments: str, **environment: str) -> None:
    result = subprocess.run(
        [_program(name), *arguments],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if result.returncode:
        said = result.stderr.strip().partition("\n")[0].removeprefix(f"{name}: error: ")
        raise Failed(said or f"{name} was stopped")


def _ask(query: str) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]
