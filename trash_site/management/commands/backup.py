import os
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from trash_site.database import backups
from trash_site.errors import SetupError


class Command(BaseCommand):
    help = "Save the site to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            help="a new file, or a folder for a dated one (default: backups/ in the data folder)",
        )

    def handle(self, *args: Any, path: str | None, **options: Any) -> None:
        database = backups.own_file()
        if database and not (database.exists() and database.stat().st_size):
            raise SetupError(f"There is no site at {database} to back up. Check TRASH_DATA_DIR.")
        if not path:
            target = backups.dated_path("trash")
        elif os.path.isdir(path) or path.endswith(("/", os.sep)):
            target = backups.dated_path("trash", Path(path))
        elif os.path.lexists(path):
            raise SetupError(f"{path} already exists. Choose a new name, or name a folder.")
        else:
            target = Path(path)
        backups.back_up_now(target)
        self.stdout.write(f"Backed up to {target}")
