"""Times every page on one scratch site, for `scripts/bench pages`. It runs in its own process.

A request goes through Django's whole stack, with SQLite's work and gzip, and without Daphne.
"""

import logging
import pickle
import re
import time
from collections.abc import Iterator
from contextlib import nullcontext
from http.cookies import SimpleCookie
from pathlib import Path
from unittest import mock

from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client, override_settings
from django.urls import get_resolver
from django.utils import timezone

from tests.security.access import RULES
from tests.security.rule import NOBODY, Rule, club, page
from tests.security.test_routes import routes
from tests.security.world import World

from .history import fill_site, grown_world
from .parts.pages import ROLES, Cost, Costs
from .report import CannotRun

_CLIENT = Client()  # only one, since each loads all the middleware
RESULTS_PER_ACCOUNT = 10
MOST_REPEATS = 2
ENOUGH_MS = 40
LAST = 999_999  # a page past the end is the last


def _at(route: str, *queries: str, at: tuple[str, ...] = ()) -> list[Rule]:
    return [page(route, NOBODY, "", *at, query=query) for query in queries or [""]]


_BOARDS = (
    "board=wins",
    "period=month",
    "board=rating",
    "board=streak&edition=classic",
    "board=trail",
)
_SEARCHES = ("q={finished.code}", "q=Hana", "q=otter", "q=nobody")
_CLASS_LIST = "\n".join(f"u{n},student,Ann{chr(97 + n)},Lee{chr(97 + n)},1B" for n in range(26))
# Costly cases that the rules of access have no reason to name.
COSTLY = [
    *_at("leaderboard/", *(f"{board}&page={LAST}" for board in _BOARDS)),
    *_at("u/<str:name>/", f"page={LAST}", at=("Hana",)),
    *_at("lobby/", f"open={LAST}&watch={LAST}"),
    *_at("t/<str:code>/", at=("{last_table.code}",)),
    *_at(club(""), at=("{busy_class.pk}",)),
    *_at(club("cups/<int:cup_id>/"), at=("{classroom.pk}", "{last_cup.pk}")),
    *_at(club("report/"), "period=all", at=("{classroom.pk}",)),
    *_at(club("report.xlsx"), "period=all", at=("{classroom.pk}",)),
    *_at("admin/games/game/", "p=20", "o=7", "status=finished&rated=yes", "date=month", *_SEARCHES),
    *_at("admin/games/result/", "edition=bicycle&rated=yes", *_SEARCHES),
    *_at("admin/accounts/user/", "o=1", "banned=yes", *_SEARCHES[1:]),
    Rule(
        club("players/"),
        ("{other_classroom.pk}",),
        done_by={"other_teacher"},
        form={"names": f"sourcedId,role,givenName,familyName,grades\n{_CLASS_LIST}"},
    ),
]


@override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"])
def measure(folder: Path, accounts: int, games: int, only: str, role_for: dict[str, str]) -> Costs:
    """A page that is in `role_for` is timed in that role alone."""
    logging.disable(logging.WARNING)  # each refusal is one
    if not (kept := folder / "world.pickle").exists():
        fill_site(accounts, RESULTS_PER_ACCOUNT * accounts)
        with override_settings(TRASH_LIMIT_SCALE=1000):
            world = grown_world(games)
        world.rows = None
        kept.write_bytes(pickle.dumps((world, timezone.now())))
    world, made_at = pickle.loads(kept.read_bytes())
    costs: Costs = {}
    # The clock stands still, so that no lease runs out on a site that was kept.
    with mock.patch.object(timezone, "now", return_value=made_at):
        for label, rule, roles in _requests():
            if re.search(only, label):
                who = [role_for[label]] if label in role_for else roles
                costs[label] = dict(_costs(world, rule, who, is_post=label.startswith("POST")))
    return {label: by_role for label, by_role in costs.items() if by_role}


def _requests() -> Iterator[tuple[str, Rule, list[str]]]:
    """Everyone opens each address but admin's. A form is sent by the first who may send it."""
    found = {}
    for route in routes(get_resolver()):
        if not (rules := [rule for rule in RULES + COSTLY if rule.route == route]):
            raise CannotRun(f"tests/security/access.py has no address for {route}")
        for rule in rules:
            values = iter(re.sub(r"\.(pk|code)}", "}", value) for value in rule.at)
            path = re.sub(r"\(\?P<.*?\)|<.*?>", lambda _, values=values: next(values), route)
            label = f"/{path.replace('^', '').replace('$', '')}?{rule.query}".rstrip("?")
            found.setdefault(label, (rule, ["superuser"] if "admin/" in route else list(ROLES)))
            if senders := [role for role in ROLES if role in rule.done_by] or sorted(rule.done_by):
                found.setdefault(f"POST {label}", (rule, senders[:1]))
    return ((label, *rest) for label, rest in found.items())


def _costs(
    world: World, rule: Rule, roles: list[str], *, is_post: bool
) -> Iterator[tuple[str, Cost]]:
    """The least of a few requests, since the first warms up and a busy machine only adds."""
    address = f"{world.path(rule)}?{world.fill(rule.query)}"
    form = world.form(rule) if is_post else None
    for role in roles:
        status, cost = _request(world.client(role).cookies, address, form)
        if status == 405:
            return
        costs = [cost]
        if status == 200 or is_post or cost.cpu > 15:
            while len(costs) <= MOST_REPEATS and sum(each.cpu for each in costs[1:]) < ENOUGH_MS:
                costs.append(_request(world.client(role).cookies, address, form)[1])
        yield role, min(costs)


def _request(cookies: SimpleCookie, address: str, form: dict[str, str] | None) -> tuple[int, Cost]:
    """What a form does is undone."""
    queries = []

    def count(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    cache.clear()  # which holds the rate limits
    _CLIENT.cookies = cookies
    send = _CLIENT.get if form is None else _CLIENT.post
    with nullcontext() if form is None else transaction.atomic(), connection.execute_wrapper(count):
        started = time.process_time()
        response = send(address, form, headers={"host": "localhost", "accept-encoding": "gzip"})
        cpu = 1000 * (time.process_time() - started)
        if form is not None:
            transaction.set_rollback(True)
    return response.status_code, Cost(cpu, len(queries))
