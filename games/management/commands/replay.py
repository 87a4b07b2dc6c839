"""`trash-site replay FILE...`"""

import sys
from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.core.management.base import CommandError

from games.rules import Record, RecordError, seed_hash
from games.rules.cards import is_seed
from games.rules.quoting import printable
from games.rules.record_files import Entry, entries, read_text
from games.tools.commands import PureCommand, progress_bar

# A big file of something else would otherwise print millions of lines.
MAX_FAILURES_IN_A_ROW = 1_000


class Command(PureCommand):
    help = "Replays game records and checks their results. Exits with 1 unless all of them hold."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            metavar="FILE",
            help="one JSON record, a list of them, or one on each line; - reads standard input",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.held: Counter[bool] = Counter()
        bad_files = 0
        for path in options["files"]:
            name = self._displayable(str(path))
            try:
                self._check_file(name, _read(path))
            except RecordError as error:
                bad_files += 1
                self.stderr.write(f"{name}: {error}")
        problems = []
        if self.held[False]:
            problems.append(f"Records that failed: {self.held[False]:,} of {self.held.total():,}.")
        if bad_files:
            problems.append(
                f"Files that could not be read: {bad_files} of {len(options['files'])}."
            )
        if problems:
            raise CommandError(" ".join(problems))

    def _check_file(self, name: str, text: str) -> None:
        failures_in_a_row = 0
        # On a terminal, the lines themselves show the progress.
        with progress_bar(text.count("\n") + 1, "line", hidden=self.stdout.isatty()) as bar:
            for number, entry in enumerate(entries(text), 1):
                if failures_in_a_row == MAX_FAILURES_IN_A_ROW:
                    raise RecordError(
                        f"Gave up at line {entry.line}, "
                        f"after {MAX_FAILURES_IN_A_ROW:,} failed records in a row."
                    )
                holds, verdict = _verdict(entry)
                self.stdout.write(
                    f"{name}, record {number} (line {entry.line}): {verdict}{_hash_note(entry)}"
                )
                self.held[holds] += 1
                failures_in_a_row = 0 if holds else failures_in_a_row + 1
                bar.update(entry.line - bar.n)

    def _displayable(self, name: str) -> str:
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        return printable(name).encode(encoding, "backslashreplace").decode(encoding)


def _read(path: str) -> str:
    try:
        if path == "-":
            return read_text(sys.stdin.buffer)
        with open(path, "rb") as file:
            return read_text(file)
    except OSError as error:
        raise RecordError(f"Cannot read the file: {error.strerror}.") from error


def _verdict(entry: Entry) -> tuple[bool, str]:
    if entry.damage:
        return False, f"FAILED. {entry.damage}"
    try:
        record = Record.from_json(entry.data)
        winner = record.check().view.winner
    except RecordError as error:
        return False, f"FAILED. {error}"
    game = f"{record.options.edition.title()}, {len(record.options.spots)} seats"
    moves = "1 move" if len(record.moves) == 1 else f"{len(record.moves)} moves"
    ending = "not played to its end" if winner is None else f"seat {winner} won"
    return True, f"OK. {game}, {moves}, {ending}."


def _hash_note(entry: Entry) -> str:
    if isinstance(entry.data, dict) and is_seed(entry.data.get("seed")):
        return f" Seed SHA-256: {seed_hash(entry.data['seed'])}"
    return ""
