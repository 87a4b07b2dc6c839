"""The base of the commands that need only the rules."""

import os
import shutil
import sys
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

PROGRESS_DELAY_SECONDS = 1


def progress_bar(total: int, unit: str, hidden: bool = False) -> "tqdm[NoReturn]":
    """Shows on standard error, if that is a terminal and the run turns out to be long."""
    # Left to itself, tqdm draws nothing on a terminal that reports no size, as in some containers.
    size = shutil.get_terminal_size()
    return tqdm(
        total=total,
        unit=unit,
        delay=PROGRESS_DELAY_SECONDS,
        leave=False,
        disable=hidden or None,
        ncols=size.columns - 1,
        nrows=size.lines,
    )


class PureCommand(BaseCommand):
    """Touches no database, runs no system checks, and stops without a traceback."""

    requires_system_checks: list[str] = []

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            try:
                super().run_from_argv(argv)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            # The reader left, as `head` does. Python would complain again at its own last flush.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except KeyboardInterrupt:
            raise CommandError("Stopped before the end.", returncode=130) from None
