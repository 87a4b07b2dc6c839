"""How pages slow down as a site grows: `python -m tests.load.scale`.

Fills one scratch site with a tenth of the data and one with all of it, and times the same pages
on both. Each request goes through Django's whole stack, in a process that does nothing else.
The two sites take turns, so that a busy moment on the machine slows both alike.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import cycle, islice, product
from pathlib import Path
from subprocess import PIPE, Popen
from typing import NamedTuple

from tests.support.migrated import copy_migrated

ROOT = Path(__file__).resolve().parents[2]
ACCOUNTS = 100_000
RESULTS_PER_ACCOUNT = 10
REPEATS = 9
MOST_GROWTH = 3
MOST_CPU_MS = 100
BOARDS = (
    "board=wins",
    "period=month",
    "period=week",
    "board=rating",
    "board=streak",
    "board=chain",
)


class Visit(NamedTuple):
    label: str
    address: str
    user_id: int | None


class Cost(NamedTuple):
    """Of one request, in milliseconds. SQLite's work is part of the CPU."""

    cpu: float
    elapsed: float


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.load.scale", description=__doc__)
    add = parser.add_argument
    add("--accounts", type=int, default=ACCOUNTS, help="of the larger site (default: %(default)s)")
    add("--keep", type=Path, metavar="FOLDER", help="keep the sites here, and reuse any found")
    add("--databases", nargs=2, metavar="URL", help="two empty databases to use instead of SQLite")
    add("--repeats", type=int, default=REPEATS, help="requests a page (default: %(default)s)")
    add("--time-this-site", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args(arguments)
    if options.time_this_site:
        _time_this_site(options.repeats)
        return 0
    if options.accounts < 50 or options.repeats < 1:
        parser.error("--accounts must be at least 50, and --repeats at least 1.")
    sizes = options.accounts // 10, options.accounts
    with tempfile.TemporaryDirectory(prefix="trash-scale-") as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        sites = [
            _filled_site(folder / str(size), size, url)
            for size, url in zip(sizes, options.databases or ("", ""), strict=True)
        ]
        small, large = _costs(sites, options.repeats)
    return _report(sizes, small, large)


def _filled_site(folder: Path, accounts: int, database_url: str) -> dict[str, str]:
    """Returns the site's environment. The caller's own site is kept out of it."""
    ours = ("TRASH_", "DATABASE_URL", "REDIS_URL")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment |= {"TRASH_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "trash_site.settings"}
    if database_url:
        environment["DATABASE_URL"] = database_url
    if not (folder / "filled").exists():
        copy_migrated(folder / "trash.sqlite3")
        results = accounts * RESULTS_PER_ACCOUNT
        for command in ("migrate -v0", f"fill_site --accounts {accounts} --results {results}"):
            words = [sys.executable, "manage.py", *command.split()]
            subprocess.run(words, cwd=ROOT, env=environment, check=True)
        (folder / "filled").touch()
    return environment


def _costs(sites: Sequence[dict[str, str]], repeats: int) -> list[dict[str, Cost]]:
    words = [sys.executable, "-m", "tests.load.scale", "--time-this-site", f"--repeats={repeats}"]
    samples: list[dict[str, list[Cost]]] = [{} for _ in sites]
    with ExitStack() as stack:
        timers = [
            stack.enter_context(
                Popen(words, cwd=ROOT, env=site, stdin=PIPE, stdout=PIPE, bufsize=0)
            )
            for site in sites
        ]
        for timer, pages in cycle(zip(timers, samples, strict=True)):
            assert timer.stdin is not None
            assert timer.stdout is not None
            timer.stdin.write(b"\n")
            if not (line := timer.stdout.readline()):
                break
            label, *cost = json.loads(line)
            pages.setdefault(label, []).append(Cost(*cost))
    if any(timer.returncode for timer in timers):
        raise SystemExit("A site could not be timed.")
    return [{label: _median(costs[1:]) for label, costs in pages.items()} for pages in samples]


def _median(costs: Sequence[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def _time_this_site(repeats: int) -> None:
    """Make one request for each line of input, and print its cost. A page's first one warms up."""
    import django

    django.setup()
    from django.test import Client

    from games.accounts.backend import BACKEND
    from games.accounts.models import User

    turns = iter(sys.stdin)
    for label, address, user_id in list(_visits()):
        client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
        if user_id:
            client.force_login(User.objects.get(pk=user_id), BACKEND)
        for _ in islice(turns, 1 + repeats):
            started = time.process_time(), time.perf_counter()
            status = client.get(address).status_code
            cpu, elapsed = time.process_time() - started[0], time.perf_counter() - started[1]
            if status != 200:
                raise SystemExit(f"{address} answered {status}.")
            print(json.dumps([label, 1000 * cpu, 1000 * elapsed]), flush=True)
    next(turns, None)


def _visits() -> Iterator[Visit]:
    """Each board is seen by the player who is last on it, whose rank takes longest to count."""
    from django.utils import timezone

    from games.models import Club, Standing
    from games.results.display import address, read_choices
    from games.results.queries import MY_PAGE, Board, board_page

    yield Visit("leaderboard, as a visitor", "/leaderboard/", None)
    for query, opponents, edition in product(
        BOARDS, ("people", "bots"), ("", "classic", "bicycle")
    ):
        name, value = query.split("=")
        board = Board(**read_choices({name: value, "against": opponents, "edition": edition}))
        if board != board.settled():
            continue
        end = board_page(board, str(ACCOUNTS), None, timezone.now())
        last = end.rows[-1].user.pk if end.rows else None
        middle = str(end.page.number // 2 or 1)
        for page, number in (("first", "1"), ("middle", middle), ("last", MY_PAGE)):
            label = f"{value}, {opponents}, {edition or 'both'}, {page} page"
            yield Visit(label, f"{address(board)}&page={number}", last)

    by_games = Standing.objects.filter(opponents="people", edition="").order_by("-games", "pk")
    busiest, usual = by_games[0].user, by_games[by_games.count() // 2].user
    for kind, player in (("usual", usual), ("busiest", busiest)):
        profile = f"/u/{player.username}/"
        yield Visit(f"{kind} profile, as a visitor", profile, None)
        yield Visit(f"{kind} profile, as its player", profile, player.pk)
    yield Visit("busiest profile, last page", f"{profile}?page={ACCOUNTS}", usual.pk)
    club = Club.objects.earliest("pk")
    yield Visit("club", club.get_absolute_url(), club.memberships.earliest("pk").user_id)
    yield Visit("lobby, as a visitor", "/lobby/", None)
    yield Visit("lobby, last pages", f"/lobby/?open={ACCOUNTS}&watch={ACCOUNTS}", None)
    yield Visit("lobby, as the busiest player", "/lobby/", busiest.pk)


def _report(sizes: tuple[int, int], small: dict[str, Cost], large: dict[str, Cost]) -> int:
    """Print the table, and return 1 if any page is over a limit."""
    print(f"\nMilliseconds a request, with {sizes[0]:,} and with {sizes[1]:,} accounts")
    print(f"{'':42}{'CPU':>21}{'elapsed':>24}")
    over = 0
    for label, after in large.items():
        pairs = list(zip(small[label], after, strict=True))
        is_over = after.cpu >= MOST_CPU_MS or any(b > MOST_GROWTH * a for a, b in pairs)
        over += is_over
        cells = "   ".join(f"{a:7.1f}{b:7.1f}{b / a:6.1f}x" for a, b in pairs)
        print(f"{label:42}{cells}{'  OVER' * is_over}")
    print(f"{over} of {len(large)} pages grew over {MOST_GROWTH} times or took {MOST_CPU_MS} ms.")
    return 1 if over else 0


if __name__ == "__main__":
    sys.exit(main())
