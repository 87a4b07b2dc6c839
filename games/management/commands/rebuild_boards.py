"""`trash-site rebuild_boards`"""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.models import Result
from games.results.services.ledger import rebuild
from games.tools.commands import progress_bar
from games.tools.errors import Refused


class Command(BaseCommand):
    help = (
        "Works every rating and leaderboard out afresh from the ledger of results. "
        "It holds up play while it runs, so stop a large site first."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        count = Result.objects.count()
        try:
            with progress_bar(count, "result", hidden=not options["verbosity"]) as bar:
                rebuild(bar.update)
        except Refused as refusal:
            raise CommandError(f"{refusal} Nothing was changed.") from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. Nothing was changed.", returncode=130) from None
        self.stdout.write(f"Rebuilt the boards from {count:,} result{'s' * (count != 1)}.")
