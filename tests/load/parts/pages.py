"""Every page in every role, on a site of the usual size and on one of ten times that."""

import os
import tempfile
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import django

from tests.support.migrated import copy_migrated

from ..options import Options
from ..report import CannotRun, Row, ratio

# Roles of tests/security/world.py, by the names in the report.
ROLES = {
    "visitor": "visitor",
    "guest": "guest",
    "host": "account",
    "parent": "parent",
    "child": "child",
    "pupil": "pupil",
    "playing_pupil": "in play",
    "teacher": "leader",
    "superuser": "admin",
}
LEADERS = {"teacher", "other_teacher", "superuser"}
PLAYERS_MS, LEADERS_MS = 30, 100


class Cost(NamedTuple):
    cpu: float  # in milliseconds
    queries: int


Costs = dict[str, dict[str, Cost]]  # by page, then by role


async def run(options: Options) -> AsyncIterator[Row]:
    with (
        tempfile.TemporaryDirectory(prefix="trash-pages-") as scratch,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        measure = partial(pool.submit, _measure, Path(options.keep or scratch).resolve())
        if not (large := measure(options.accounts, options.history, options.only, {}).result()):
            raise CannotRun(f"No address matches {options.only!r}.")
        worst = {label: max(by_role, key=by_role.__getitem__) for label, by_role in large.items()}
        usual = measure(options.accounts // 10, options.history // 10, options.only, worst).result()
    _print_table(usual, large)
    opened = [
        (role in LEADERS, label, cost.cpu)
        for label, by_role in large.items()
        for role, cost in by_role.items()
        if not label.startswith("POST")
    ]
    yield Row("pages and forms timed", len(large))
    for who, leads, most in (("a player", False, PLAYERS_MS), ("a leader", True, LEADERS_MS)):
        over = {label for is_leader, label, cpu in opened if is_leader == leads and cpu > most}
        yield Row(f"pages that cost {who} over {most} ms", len(over), most=0)


def _measure(folder: Path, accounts: int, games: int, only: str, role_for: dict[str, str]) -> Costs:
    """In a new process, whose site is this one and not the caller's own."""
    folder /= f"{accounts}-accounts-{games}-games"
    for name in [n for n in os.environ if n.startswith(("TRASH_", "DATABASE_URL", "REDIS_"))]:
        del os.environ[name]
    os.environ.update(TRASH_DATA_DIR=str(folder), DJANGO_SETTINGS_MODULE="trash_site.settings")
    if not (folder / "world.pickle").exists():
        copy_migrated(folder / "trash.sqlite3")
    django.setup()
    from ..page_timer import measure

    return measure(folder, max(2, accounts), max(1, games), only, role_for)


def _print_table(usual: Costs, large: Costs) -> None:
    print("  Milliseconds of CPU at ten times the size, by role. Then, for the costliest role,")
    print("  its CPU at the usual size, the growth, and its queries at the two sizes.")
    print("".join(f"{name:>8}" for name in (*ROLES.values(), "usual", "growth")), " queries")
    for label, by_role in sorted(large.items(), key=lambda page: max(page[1].values()))[::-1]:
        [(worst, before)] = usual[label].items()
        after = by_role[worst]
        if worst not in ROLES:  # a form that none of them may send
            by_role = {"teacher" if worst in LEADERS else "host": after}
        cells = "".join(f"{by_role[r].cpu:8.0f}" if r in by_role else " " * 8 for r in ROLES)
        print(
            f"{cells}{before.cpu:8.0f}{ratio(after.cpu, before.cpu):7.1f}x"
            f"{before.queries:5}{after.queries:4}  {label}"
        )
