import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.db import connection

from trash_site.database import backups, restoring
from trash_site.errors import SetupError


class Command(BaseCommand):
    help = "Replace the site's data with a backup, and keep a copy of what was there."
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
        database = backups.own_file()
        has_data = database is None or database.exists()
        if interactive and sys.stdin.isatty() and has_data and file.is_file():
            name = connection.settings_dict["NAME"]
            answer = input(f"Replace everything in {name} with {file}? [y/N] ")
            if answer.strip().lower() not in ("y", "yes"):
                raise SetupError("Nothing was restored.")

        def check(found: restoring.Found) -> None:
            if found.new_secret and database:
                # Only `serve` would take on the new secret, and not before some guests had called.
                backups.require_stopped(database)

        previous, found = restoring.restore(file, check)
        self.stdout.write(f"Restored {file}")
        if previous:
            days = settings.TRASH_BACKUP_DAYS
            self.stdout.write(f"What it replaced is kept for {days} days, as {previous}")
        if not previous or (found.new_secret and not database):
            # It may still have the lost file open, which nothing here can tell.
            self.stdout.write("If the site is running, restart it now.")
