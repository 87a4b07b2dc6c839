"""Fills a scratch site for `neighbours`: `python -m tests.load.heavy_site RESULTS GAMES`.

It runs in a process of its own, with that site's settings, and prints JSON.
"""

import json
import sys
from typing import NamedTuple

import django

RESULTS_PER_ACCOUNT = 10
VOIDS = 3


class Heavy(NamedTuple):
    match: str  # the code of a finished six-seat match
    moves: int  # in that match
    keen_cookie: str  # of someone with a long history
    admin_cookie: str
    early_games: list[int]  # the first rated games of the busiest player


def main(results: int, games: int) -> None:
    django.setup()
    from django.db import connection

    from games.accounts.models import User
    from games.models import Result, Standing
    from tests.support import factories

    from .dealer import log_in
    from .history import fill_site, player_with_history

    accounts = max(2, results // RESULTS_PER_ACCOUNT)
    fill_site(accounts, results)
    busiest = Standing.objects.order_by("-rated_games", "user")[0].user_id
    rated = Result.objects.filter(player=busiest, is_rated=True).order_by("pk")
    early = list(rated.values_list("game", flat=True)[:VOIDS])
    match = factories.play(factories.playing(factories.guest(), *["sharp"] * 5, length="match"))
    keen = player_with_history(games, opponents=5)
    admin = User.objects.create_user("Umpire", is_staff=True, is_superuser=True)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # as it would have done by itself, on a site of this age
    print(json.dumps(Heavy(match.code, match.version, log_in(keen), log_in(admin), early)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
