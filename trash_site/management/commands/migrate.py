from contextlib import nullcontext
from typing import Any

from trash_site.database import locks, restoring, upgrades


class Command(upgrades.Migrate):
    help = "Bring the database up to date. It is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        upgrading = nullcontext() if only_looks else upgrades.upgrading(self.stdout.write)
        with locks.whole_database():
            restoring.take_on_secret()
            with upgrading:
                super().handle(*args, **options)
