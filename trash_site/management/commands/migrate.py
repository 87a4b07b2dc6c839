from typing import Any

from django.core.management.commands import migrate

from trash_site.database import counters, upgrades


class Command(migrate.Command):
    help = "Bring the database up to date. A SQLite database is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        with upgrades.upgrade_lock():
            only_looks = options["plan"] or options["check_unapplied"]
            if not only_looks and (backup := upgrades.back_up_if_behind()):
                self.stdout.write(f"Upgrading the database. The old one is saved as {backup}")
            with counters.kept():
                super().handle(*args, **options)
