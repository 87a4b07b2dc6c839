"""`trash-site simulate`"""

import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.management.base import CommandError

from games.bots import LEVELS, SHARP
from games.bots.simulation import PlayedGame, Tally, bot, share_interval, simulate
from games.rules import InvalidOptions, Options, make_record
from games.rules.options import BICYCLE, CLASSIC, HAND, MATCH, MAX_SEATS, MAX_SPOTS, WILD_RANKS
from games.rules.quoting import printable, quoted
from games.rules.record_files import MAX_FILE_BYTES
from games.tools.commands import PureCommand, progress_bar

MAX_GAMES = 1_000_000_000

# For each --length: the rules' length, the first layout's size, and how the report words it.
LENGTHS = {
    "hand": (HAND, MAX_SPOTS, "one hand"),
    "short": (MATCH, 5, "a match from 5 spots"),
    "match": (MATCH, MAX_SPOTS, "a match from 10 spots"),
}


class Command(PureCommand):
    help = "Lets bots play each other, and prints their win shares and the games' lengths."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--games", type=int, default=1000, metavar="N", help="how many games (default: 1000)")
        add(
            "--seed",
            type=int,
            default=0,
            metavar="S",
            help="any integer; the same one gives the same games (default: 0)",
        )
        add(
            "--edition",
            type=_word,
            choices=(CLASSIC, BICYCLE),
            default=CLASSIC,
            help="the pack and its rules (default: classic)",
        )
        add(
            "--players",
            type=int,
            metavar="P",
            help="2 to 6 in Classic, 2 to 4 in Bicycle (default: 2, or as many as --bots lists)",
        )
        add(
            "--length",
            type=_word,
            choices=tuple(LENGTHS),
            default="hand",
            help="one hand, a match from 5 spots, or a match from 10 (default: hand)",
        )
        add(
            "--bots",
            default=SHARP,
            metavar="LEVELS",
            help="easy or sharp for every seat, or one for each, as in sharp,easy (default: sharp)",
        )
        add(
            "--spots",
            metavar="SIZES",
            help="the first layout's size for every seat, or one for each, as in 10,2 for a head "
            "start (default: as --length says)",
        )
        add(
            "--first",
            type=int,
            metavar="SEAT",
            help="the seat, from 0, that starts every game (default: they take turns)",
        )
        add(
            "--wild",
            metavar="RANKS",
            help="Classic's wild cards, out of J,Q,K,JOKER, or none (default: J)",
        )
        add("--upcard", action="store_true", help="each deal of Classic turns up one card")
        add("--last-turn", action="store_true", help="one last turn, in a match of Classic")
        add("--records", metavar="FILE", help="write the games' records here, one on each line")

    def handle(self, *args: Any, **options: Any) -> None:
        count, edition = options["games"], options["edition"]
        if not 1 <= count <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES:,}, not {quoted(count)}.")
        levels = _levels(options["bots"], options["players"], edition)
        length, spots, description = LENGTHS[options["length"]]
        sizes, first = (spots,) * len(levels), options["first"]
        if options["spots"] is not None:
            sizes = _sizes(options["spots"], len(levels))
            what = "one hand" if length == HAND else "a match"
            description = f"{what} from {_listed(sizes)} spots"
        if first is not None:
            if not 0 <= first < len(levels):
                raise CommandError(
                    f"--first must be a seat from 0 to {len(levels) - 1}, not {quoted(first)}."
                )
            description += f", seat {first} starts"
        wild = ("J",) * (edition == CLASSIC)
        if options["wild"] is not None:
            wild = _wild(options["wild"])
            description += f", wild: {' '.join(wild) or 'none'}"
        description += ", upcard" * options["upcard"] + ", one last turn" * options["last_turn"]
        try:
            rules = Options(edition, sizes, length, wild, options["last_turn"], options["upcard"])
        except InvalidOptions as error:
            raise CommandError(str(error)) from None

        games = simulate(rules, [bot(level) for level in levels], count, options["seed"], first)
        if options["records"] is not None:
            games = self._saved(games, rules, levels, options["records"])
        tally = Tally()
        with progress_bar(count, "game") as bar:
            for game in games:
                tally.add(game)
                bar.update()

        self.stdout.write(
            f"{edition.title()}, {len(levels)} players, {description}: "
            f"{count:,} game{'s' * (count != 1)} from seed {options['seed']}"
        )
        self.stdout.write("\n".join(_report(tally, levels)))

    def _saved(
        self, games: Iterable[PlayedGame], rules: Options, levels: list[str], path: str
    ) -> Iterator[PlayedGame]:
        size = 0
        try:
            with open(path, "w", encoding="ascii", newline="\n") as file:
                for game in games:
                    record = make_record(rules, game.seed, game.first, game.moves)
                    size += file.write(json.dumps(record | {"bots": levels}) + "\n")
                    yield game
        except OSError as error:
            raise CommandError(
                f'Cannot write the records to "{printable(str(path))}": {error.strerror}.'
            ) from error
        if size > MAX_FILE_BYTES:
            self.stderr.write(
                f"replay reads files of up to {MAX_FILE_BYTES:,} bytes: split this one by lines."
            )


def _word(text: str) -> str:
    return text.strip().lower()


def _levels(bots: str, players: int | None, edition: str) -> list[str]:
    levels = [_word(level) for level in bots.split(",")]
    for level in levels:
        if level not in LEVELS:
            raise CommandError(f"--bots takes {' or '.join(LEVELS)}, not {quoted(level)}.")
    if players is None:
        players = max(2, len(levels))
    if not 2 <= players <= MAX_SEATS[edition]:
        raise CommandError(
            f"{edition.title()} is for 2 to {MAX_SEATS[edition]} players, not {quoted(players)}."
        )
    if len(levels) == 1:
        return levels * players
    if len(levels) != players:
        raise CommandError(
            f"--bots lists {len(levels)} levels for {players} players. Give one, or one for each."
        )
    return levels


def _sizes(spots: str, players: int) -> tuple[int, ...]:
    allowed = {str(size): size for size in range(1, MAX_SPOTS + 1)}
    words = [_word(size) for size in spots.split(",")]
    for word in words:
        if word not in allowed:
            raise CommandError(f"--spots takes sizes from 1 to {MAX_SPOTS}, not {quoted(word)}.")
    if len(words) not in (1, players):
        raise CommandError(
            f"--spots lists {len(words)} sizes for {players} players. Give one, or one for each."
        )
    return tuple(allowed[word] for word in words) * (players // len(words))


def _wild(ranks: str) -> tuple[str, ...]:
    if _word(ranks) == "none":
        return ()
    chosen = [_word(rank).upper() for rank in ranks.split(",")]
    for rank in chosen:
        if rank not in WILD_RANKS:
            raise CommandError(f"--wild takes {', '.join(WILD_RANKS)} or none, not {quoted(rank)}.")
    return tuple(rank for rank in WILD_RANKS if rank in chosen)


def _listed(sizes: tuple[int, ...]) -> str:
    return f"{', '.join(map(str, sizes[:-1]))} and {sizes[-1]}"


def _report(tally: Tally, levels: list[str]) -> Iterator[str]:
    games = tally.wins.total()
    rows = [(f"Seat {seat} ({level})", tally.wins[seat]) for seat, level in enumerate(levels)]
    yield f"\n{'':16}{'wins':>11}{'share':>9}   95% interval"
    for label, wins in [*rows, ("Whoever started", tally.starter_wins)]:
        low, high = share_interval(wins, games)
        yield f"{label:16}{wins:>11,}{wins / games:>9.1%}   {low:.1%} to {high:.1%}"
    yield f"\n{'Length':16}{'mean':>11}{'shortest':>11}{'longest':>11}"
    for label, lengths in (("Turns", tally.turns), ("Moves", tally.moves)):
        yield f"{label:16}{_mean(lengths):>11,.1f}{min(lengths):>11,}{max(lengths):>11,}"


def _mean(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / counts.total()
