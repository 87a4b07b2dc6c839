"""Times the counting report for 30 pupils and a year of taps, and moves made meanwhile.

python -m pytest -s tests/load/counting_report.py
"""

import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.client import HTTPConnection
from statistics import median, quantiles
from threading import Event

from django.conf import settings
from django.utils import timezone
from websockets.sync.client import connect

from games.models import FirstTap
from games.tables.services import waiting_room
from tests.support import factories as f

TAPS = 100_000
MOVES = 200


def cookie_of(user):
    return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={f.client_of(user).session.session_key}"}


def fill_year(club):
    dice, now = random.Random(0), timezone.now()
    pupils = [f.pupil(club, style="blank") for _ in range(30)]
    FirstTap.objects.bulk_create(
        FirstTap(
            user=dice.choice(pupils),
            club=club,
            version=0,
            level=dice.choice(["counting", "blank", "dots"]),
            number=(number := dice.randint(1, 10)),
            tapped=number if dice.random() < 0.8 else dice.randint(0, 10),
            made_at=now - timedelta(days=365 * left / TAPS),
        )
        for left in range(TAPS, 0, -1)
    )
    return pupils


def time_page(server, path, cookie):
    connection, began = HTTPConnection(server.url.removeprefix("http://")), time.perf_counter()
    connection.request("GET", path, headers=cookie)
    reply = connection.getresponse()
    reply.read()
    connection.close()
    assert reply.status == 200
    return 1000 * (time.perf_counter() - began)


def time_moves(server):
    times = []
    while len(times) < MOVES:
        game = f.waiting(player := f.guest())
        waiting_room.add_extra(game.code, player, "")
        game = f.start(game)
        address = f"{server.url.replace('http', 'ws', 1)}/ws/t/{game.code}/"
        headers = cookie_of(player)
        with connect(address, origin=server.url, additional_headers=headers, proxy=None) as socket:
            while (game := f.fresh(game)).status == "playing":
                move = {"move": f.best_move(game.read_state().view), "version": str(game.version)}
                began = time.perf_counter()
                socket.send(json.dumps(move))
                while not re.search(f'data-version="{game.version + 1}"', socket.recv(30)):
                    pass
                times.append(1000 * (time.perf_counter() - began))
    return f"median {median(times):.0f} ms, p99 {quantiles(times, n=100)[98]:.0f} ms"


def test_measure(server):
    club = f.club(teacher := f.account())
    pupils, cookie, report = fill_year(club), cookie_of(teacher), f"/clubs/{club.pk}/report"
    for tail in ("/", "/?period=term", "/?period=all", ".csv?period=all", f"/{pupils[0].pk}/"):
        times = [time_page(server, report + tail, cookie) for _ in range(7)]
        print(f"report{tail}: median {median(times):.0f} ms")
    print("moves alone:", time_moves(server))
    has_ended = Event()

    def reload():
        while not has_ended.is_set():
            time_page(server, f"{report}/?period=all", cookie)

    with ThreadPoolExecutor() as pool:
        reloading = pool.submit(reload)
        try:
            print("moves while it is reloaded:", time_moves(server))
        finally:
            has_ended.set()
        reloading.result()
