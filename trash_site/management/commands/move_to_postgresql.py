"""Copies a whole SQLite site into an empty PostgreSQL database."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import connection, transaction

from games.accounts.models import User
from games.models import Game
from trash_site.config import data_folder, stores
from trash_site.database import backups, restoring
from trash_site.database.postgresql.copying import copy_site
from trash_site.errors import SetupError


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
        with restoring.working_copy(source) as (copy, secret):
            call_command("migrate", verbosity=0)
            with transaction.atomic(), connection.cursor() as cursor:
                if User.objects.exists() or Game.objects.exists():
                    raise SetupError(
                        "The PostgreSQL database already holds people or games. "
                        "Point DATABASE_URL at an empty one."
                    )
                rows = copy_site(copy)
                restoring.promise_secret(connection, secret)
                cursor.execute("ANALYZE")
        restoring.take_on_secret()
        self.stdout.write(f"Copied {rows:,} rows from {source}, which is unchanged.")
        self.stdout.write("Start the site with the same DATABASE_URL.")
        self.stdout.write("Once it works, delete that file: it still holds everyone's data.")
