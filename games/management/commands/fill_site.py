"""`trash-site fill_site`"""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.site.sample import fill_site
from games.tools.commands import progress_bar
from games.tools.errors import Refused

MOST_ACCOUNTS = 1_000_000
MOST_RESULTS = 10_000_000


class Command(BaseCommand):
    help = "Fills an empty scratch site with made-up accounts, games and clubs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--accounts", type=int, default=1000, metavar="N", help="default: 1000")
        add("--results", type=int, metavar="N", help="one a person a game (default: 10 an account)")
        add("--seed", type=int, default=0, metavar="S", help="any integer (default: 0)")

    def handle(self, *args: Any, **options: Any) -> None:
        accounts = options["accounts"]
        results = 10 * accounts if options["results"] is None else options["results"]
        if not 2 <= accounts <= MOST_ACCOUNTS:
            raise CommandError(f"--accounts must be from 2 to {MOST_ACCOUNTS:,}.")
        if not 0 <= results <= MOST_RESULTS:
            raise CommandError(f"--results must be from 0 to {MOST_RESULTS:,}.")
        try:
            with progress_bar(2 * results, "step", hidden=not options["verbosity"]) as bar:
                fill_site(accounts, results, options["seed"], bar.update)
        except Refused as refusal:
            raise CommandError(refusal) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. Nothing was added.", returncode=130) from None
        self.stdout.write(f"Added {accounts:,} accounts and {results:,} results.")
