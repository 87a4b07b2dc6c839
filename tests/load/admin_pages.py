"""Times admin on a site made by `trash-site fill_site`: python -m tests.load.admin_pages

Everything runs in one transaction that is rolled back, so the site is left as it was.
"""

import os
import statistics
import time
from datetime import timedelta

import django

REPEATS = 5


def pages():
    from django.db.models import Max

    from games.models import Game, Standing

    keenest = Standing.objects.order_by("-games")[0].user
    longest = Game.objects.get(pk=Game.objects.order_by("-version").values("pk")[:1])
    day = Game.objects.aggregate(last=Max("created_at"))["last"].date() - timedelta(days=90)
    games, users, results = "/admin/games/game/", "/admin/accounts/user/", "/admin/games/result/"
    filters = ["", "p=100", "o=7", "status=playing", "status=finished", "status=aborted"]
    filters += ["status=finished&edition=bicycle&rated=yes", "date=month", f"date={day}"]
    filters += ["status=playing&date=month", "status=playing&rated=yes"]
    searches = [f"q={longest.code.lower()}", f"q={keenest.username}", "q=otter", "q=nobody"]
    return [
        "/admin/",
        *(f"{games}?{query}" for query in filters + searches),
        f"{games}{longest.pk}/change/",
        *(f"{results}?{query}" for query in ["", "edition=bicycle&rated=yes", *searches]),
        *(f"{users}?{q}" for q in ["", "o=1", "kind=staff", "banned=yes", *searches[1:]]),
        f"{users}{keenest.pk}/change/",
    ]


def cpu_ms(client, page):
    start = time.process_time()
    response = client.get(page)
    assert response.status_code == 200, response
    return 1000 * (time.process_time() - start)


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trash_site.settings")
    django.setup()
    from django.db import transaction

    from tests.support.factories import account, client_of

    with transaction.atomic():
        root = account("admin timer", is_staff=True, is_superuser=True)
        client = client_of(root, headers={"host": "localhost"})
        for page in pages():
            times = [cpu_ms(client, page) for _ in range(REPEATS)]
            print(f"{statistics.median(times):8.0f} ms  {page}", flush=True)
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
