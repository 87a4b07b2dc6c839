"""The home page of someone with many games. `python -m tests.load.home_page GAMES` prints JSON.

It is the worst case: every game is private and against a person, so each is part of a score. They
are copies of one that was really played. Ten more are open, and the person has two children.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from tests.support.migrated import copy_migrated

REPEATS = 15
OPPONENTS = (5, 500)


@contextmanager
def scratch_site() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="trash-home-") as folder:
        for name in [n for n in os.environ if n.startswith(("TRASH_", "DATABASE_URL", "REDIS_"))]:
            del os.environ[name]
        os.environ.update(TRASH_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="trash_site.settings")
        import django

        copy_migrated(Path(folder, "trash.sqlite3"))
        django.setup()
        yield


def main(games: int) -> None:
    with scratch_site():
        print(json.dumps({n: _cpu_ms(player_with_history(games, n)) for n in OPPONENTS}))


def player_with_history(games: int, opponents: int):
    from django.core.management.color import no_style
    from django.db import connection, transaction

    from games.models import Game, Result, Seat
    from games.tools import bulk
    from games.tools.codes import new_code
    from tests.support import factories as f

    with transaction.atomic():
        me, others = f.guest(), [f.guest() for _ in range(opponents)]
        f.child(me, "Mia", "owl"), f.child(me, "Leo", "lion")
        played = f.finished(me, others[0])
        seats, results = list(played.seats.all()), list(played.results.order_by("place"))
        rows = {Game: [], Seat: [], Result: []}
        for number in range(1, games):
            game_id, ids = played.pk + number, (me.pk, others[number % opponents].pk)
            ended = {"finished_at": played.finished_at - timedelta(hours=games - number)}
            rows[Game].append(vars(played) | ended | {"id": game_id, "code": new_code()})
            for seat, result, user_id in zip(seats, results, ids, strict=True):
                own = {"game_id": game_id, "user_id": user_id}
                rows[Seat].append(vars(seat) | own)
                rows[Result].append(vars(result) | own | ended | {"player": user_id})
        for model, values in rows.items():
            bulk.insert(model, values, with_ids=model is Game)
        with connection.cursor() as cursor:
            for sql in connection.ops.sequence_reset_sql(no_style(), [Game]):
                cursor.execute(sql)
        for number in range(10):
            f.playing(me, others[number % opponents], first=number % 2)
    return me


def _cpu_ms(user) -> float:
    from tests.support.factories import client_of

    client = client_of(user, headers={"host": "localhost"})
    costs = []
    for _ in range(1 + REPEATS):
        started = time.process_time()
        page = client.get("/")
        costs.append(1000 * (time.process_time() - started))
        if "Play again" not in page.text or "/challenge/" not in page.text:
            raise SystemExit(f"The home page answered {page.status_code}, without the scores.")
    return statistics.median(costs[1:])


if __name__ == "__main__":
    main(int(sys.argv[1]))
