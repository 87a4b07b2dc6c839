"""Measures the site on loopback. It starts its own servers, and touches no real data.

A missed speed is printed. The exit code is 1 only if a part found a fault or could not run.
"""

import argparse
import asyncio
import re
import signal
import sys
import time
import traceback
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import fields

from . import rules_speed
from .faults import run as faults
from .faults import upkeep
from .options import Options
from .parts import (
    classes,
    cluster,
    cpu,
    late,
    lobbies,
    memory,
    neighbours,
    pages,
    peer,
    sets,
    sockets,
    storm,
    watchers,
)
from .report import CannotRun, Row, machine

Part = Callable[[Options], AsyncIterator[Row]]

PARTS: dict[str, tuple[Part, str]] = {
    "cpu": (cpu.run, "a move on SQLite against the floor, its latency and its bytes"),
    "cluster": (cluster.run, "a move on PostgreSQL and Redis against the floor"),
    "peer": (peer.on_cluster, "moves beside boardgame.io's, both on PostgreSQL"),
    "peer-files": (peer.on_files, "moves on SQLite, beside boardgame.io's on its file store"),
    "sockets": (sockets.run, "a move with many sockets open, against few"),
    "storm": (storm.run, "every client reconnecting at once"),
    "late": (late.run, "a late move of a six-seat match against an early one"),
    "sets": (sets.run, "a move with two card sets at the table, against plain cards"),
    "watchers": (watchers.run, "a move with a crowd watching"),
    "lobbies": (lobbies.run, "open lobbies, while idle and when a table opens"),
    "classes": (classes.run, "classes getting in and starting a round, beside other tables"),
    "neighbours": (neighbours.run, "moves and pages beside someone's costly requests"),
    "memory": (memory.run, "memory over a long run"),
    "faults": (faults.on_sqlite, "games, cups and alerts through bad sockets and kills"),
    "cluster-faults": (faults.on_cluster, "the same on PostgreSQL and Redis, with two processes"),
    "upkeep-faults": (upkeep.run, "kills during an upgrade, a backup and a restore, on both"),
    "rules": (rules_speed.run, "the rules engine alone"),
    "pages": (pages.run, "every page in every role, at the usual size and at ten times it"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    names, options = _read(arguments)
    _allow_open_files(2 * options.sockets + options.games * options.watchers + 1000)
    print(machine())
    failed = []
    for name in names:
        part, title = PARTS[name]
        print(f"\n{name}: {title}", flush=True)
        started = time.monotonic()
        if not asyncio.run(_show(part, options)):
            failed.append(name)
        print(f"  (took {time.monotonic() - started:.0f} s)", flush=True)
    if failed:
        print(f"\nFailed, or could not run: {', '.join(failed)}")
    return 1 if failed else 0


async def _show(part: Part, options: Options) -> bool:
    is_sound = True
    try:
        async for row in part(options):
            print(row, flush=True)
            is_sound &= row.is_met or not row.is_fault
    except Exception as error:
        reason = error if isinstance(error, CannotRun) else traceback.format_exc()
        print(f"  COULD NOT RUN: {reason}")
        return False
    return is_sound


def _read(arguments: Sequence[str] | None) -> tuple[list[str], Options]:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:16}{PARTS[name][1]}" for name in PARTS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help="what to measure (default: all, in half an hour)")
    for size in fields(Options):
        if meaning := size.metadata.get("help"):
            meaning += " (default: %(default)s)"
            add(f"--{size.name}", type=_count, default=size.default, metavar="N", help=meaning)
    add("--profile", action="store_true", help="in cpu and cluster, profile more games with py-spy")
    add("--only", type=_pattern, default="", help="in pages, addresses that match this expression")
    add("--keep", default="", metavar="FOLDER", help="in pages, keep the sites here for next time")
    add("--python", action="append", metavar="PATH", help="in peer, run the site on each of these")
    chosen = vars(parser.parse_intermixed_args(arguments))
    names = chosen.pop("parts") or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; choose from {', '.join(PARTS)}")
    return names, Options(**chosen)


def _count(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= 1_000_000):
        raise argparse.ArgumentTypeError("use a whole number from 1 to 1000000")
    return int(text)


def _pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise argparse.ArgumentTypeError(f"that is no regular expression: {error}") from None


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                allowed = wanted if hard < 0 else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


if __name__ == "__main__":
    # As with Ctrl-C, the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
