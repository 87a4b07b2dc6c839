"""`trash-site puzzle [--date YYYY-MM-DD]`"""

import json
from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from typing import Any

from django.utils import timezone

from games.puzzles.deals import puzzles_of
from games.tools.commands import PureCommand


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2026-12-25") from None


class Command(PureCommand):
    help = "Prints a day's three puzzles as JSON, each with a solution."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--date",
            type=_day,
            metavar="YYYY-MM-DD",
            help="default: today, in the site's time zone",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        puzzles = puzzles_of(options["date"] or timezone.localdate())
        self.stdout.write(json.dumps([puzzle.as_json() for puzzle in puzzles]))
