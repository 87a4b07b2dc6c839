"""Copies a whole SQLite site into an empty PostgreSQL database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, connections, models, transaction
from tqdm import tqdm

from games.accounts.models import User
from games.models import Game
from trash_site.config import data_folder, stores
from trash_site.database import backups, sqlite
from trash_site.errors import SetupError

SOURCE = "sqlite"


class Command(BaseCommand):
    help = "Copy a stopped SQLite site into the empty PostgreSQL database at DATABASE_URL."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="a SQLite database or a backup (default: the database in the data folder)",
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise SetupError(
                f"Set DATABASE_URL to the new database first, like {stores.POSTGRESQL_EXAMPLE}."
            )
        source = file or settings.DATA_DIR / data_folder.DATABASE_FILE
        backups.require_stopped(source)  # or moves stored after our copy would be left behind
        with backups.working_copy(source) as (copy, secret):
            call_command("migrate", verbosity=0)
            rows = copy_site(copy)
        if secret and not data_folder.given_secret():
            data_folder.store_secret(settings.DATA_DIR, secret, replace=True)
        self.stdout.write(f"Copied {rows:,} rows from {source}, which is unchanged.")
        self.stdout.write("Start the site with the same DATABASE_URL.")
        self.stdout.write("Once it works, delete that file: it still holds everyone's data.")


def copy_site(source: Path) -> int:
    """All or nothing, with every id kept. Returns the number of rows."""
    tables = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    with _attached(source), transaction.atomic():
        if User.objects.exists() or Game.objects.exists():
            raise SetupError(
                "The PostgreSQL database already holds people or games. "
                "Point DATABASE_URL at an empty one."
            )
        # Migrating made permissions and groups of its own, under other ids.
        names = [model._meta.db_table for model in tables]
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
        counts = {model: model._base_manager.using(SOURCE).count() for model in tables}
        with tqdm(total=sum(counts.values()), unit=" rows", disable=None, delay=1) as progress:
            try:
                for model in tables:
                    _copy_table(model, progress)
                connection.check_constraints()
            except (DataError, IntegrityError) as error:
                raise SetupError(
                    f"PostgreSQL refused a row: {' '.join(str(error).split())}. "
                    "Nothing was moved; correct that row and try again."
                ) from None
        for model, count in counts.items():
            if model._base_manager.count() != count:
                raise SetupError(f"Rows of {model._meta.db_table} went missing. Nothing was moved.")
        with connection.cursor() as cursor, closing(sqlite.connect(source)) as old:
            for statement in connection.ops.sequence_reset_sql(no_style(), tables):
                cursor.execute(statement)
            for table, last_id in sqlite.last_ids(old).items():
                if last_id and table in names:
                    cursor.execute(
                        "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last_id]
                    )
            cursor.execute("ANALYZE")
    return sum(counts.values())


def _copy_table(model: type[models.Model], progress: "tqdm[Any]") -> None:
    """By COPY, which is quick and, unlike saving models, leaves automatic dates alone."""
    target = connections["default"]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quoted = target.ops.quote_name
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).order_by().values_list(*(f.attname for f in fields))
    with (
        target.cursor() as cursor,
        target.wrap_database_errors,
        cursor.copy(f"COPY {quoted(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows.iterator():
            pairs = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, target) for field, value in pairs])
            progress.update()


@contextmanager
def _attached(path: Path) -> Iterator[None]:
    databases = connections.configure_settings({"default": stores.sqlite(path)})
    connections.settings[SOURCE] = databases["default"]
    try:
        yield
    finally:
        connections[SOURCE].close()
        del connections[SOURCE], connections.settings[SOURCE]
