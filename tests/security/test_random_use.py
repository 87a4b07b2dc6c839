"""People press anything at one table, in any order, while time passes. It must stay sound."""

import random
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from games import rules
from games.models import OPEN, Game, Presence, Status
from games.people.services import accounts, moderation
from games.tables.queries.records import record_of
from games.tables.queries.table import seats_of
from games.tables.services import clock, dealing, presence, timers
from tests.support import factories as f

STEPS = 120
WAITING = ("join",) * 6 + ("start", "ready", "bots", "extras", "fill", "setup", "leave", "remove")
PLAYING = ("move",) * 6 + ("tick",) * 6 + ("take-back", "hand-over", "style", "resign", "speed")
ANY_TIME = ("away", "back", "tick", "log-in")
ONCE_IN_A_WHILE = ("ban", "delete", "close", "rematch", "start", "join", "leave")


class Crowd:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.users = [f.account(), f.account(), f.account(), f.guest()]
        self.clients = [f.client_of(user) for user in self.users]
        self.game = None

    def step(self):
        cache.clear()
        pick, index = self.chance.choice, self.chance.randrange(len(self.users))
        user, client = self.users[index], self.clients[index]
        if self.game is None or (self.game.is_over and not self.game.snapshot):
            return self._follow(client.post(pick(["/friends/", "/public/", "/quick/"])))
        usual = {Status.WAITING: WAITING, Status.PLAYING: PLAYING}.get(self.game.status)
        what = pick(usual + ANY_TIME if usual else ("rematch",))
        if self.chance.random() < 0.04:
            what = pick(ONCE_IN_A_WHILE)
        return self._do(what, index, user, client)

    def _do(self, what, index, user, client):
        game, now = self.game, timezone.now()
        if what == "tick":
            timers.run_due(game.due_at or now)
        elif what == "away":
            Presence.objects.filter(user=user).update(expires_at=now - timedelta(seconds=1))
            presence.sweep(now)
        elif what == "back":
            client.get(f"/t/{game.code}/state/")
        elif what == "log-in":
            if user.is_guest:
                name = self.users[0].username
                client.post("/accounts/login/", {"username": name, "password": f.PASSWORD})
                self._replace(index)
        elif what in ("ban", "delete"):
            (moderation.ban if what == "ban" else accounts.delete_account)(user)
            self._replace(index)
            if not any(seat.user in self.users for seat in seats_of(game)):
                self.game = None
        else:
            self._post(what, client)

    def _post(self, what, client):
        game, pick = self.game, self.chance.choice
        if what in ("remove", "hand-over", "style"):
            what = f"seats/{pick([seat.pk for seat in seats_of(game)] or [0])}/{what}"
        form = {
            **{"edition": pick(["classic", "bicycle"]), "length": "hand", "wild": "J"},
            **{"speed": "fast", "turn_seconds": pick([0, 15]), "max_seats": pick([2, 4])},
            **{"is_public": pick(["", "on"]), "is_rated": pick(["", "", "", "on"])},
            **{"style": pick(["quick", "guided"]), "confirmed": "1", "version": game.version},
        }
        if game.status == Status.PLAYING:
            form["move"] = pick(rules.legal_moves(game.read_state().view))
        self._follow(client.post(f"/t/{game.code}/{what}/", form))

    def _follow(self, response):
        if response.get("Location", "").startswith("/t/"):
            self.game = Game.objects.get(code=response["Location"].split("/")[2])

    def _replace(self, index):
        self.users[index] = f.guest() if self.users[index].is_guest else f.account()
        self.clients[index] = f.client_of(self.users[index])


def assert_sound(game):
    seats = seats_of(game)
    assert [seat.index for seat in seats] == list(range(len(seats)))
    people = {seat.user_id for seat in seats if not seat.is_played_by_computer}
    if game.status in OPEN:
        assert game.host_id in people
    if game.status == Status.PLAYING:
        mover = clock.automatic_mover(game, seats[game.turn], game.read_state().view)
        assert (game.due_at is not None) == bool(mover or game.turn_seconds)
    if game.status == Status.FINISHED:
        rules.check_record(record_of(game))
        assert all(seat.place for seat in seats)
        assert round(sum(result.rating_change or 0 for result in game.results.all()), 2) == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_table_stays_sound_whatever_people_press(db, monkeypatch, seed):
    crowd = Crowd(seed)
    monkeypatch.setattr(dealing, "new_seed", lambda: f.seed(crowd.chance.random()))
    monkeypatch.setattr(dealing.secrets, "randbelow", crowd.chance.randrange)
    monkeypatch.setattr(timers, "_chance", crowd.chance)
    for _ in range(STEPS):
        crowd.step()
        if crowd.game:
            crowd.game = f.fresh(crowd.game)
            assert_sound(crowd.game)
            viewer = crowd.chance.choice([*crowd.clients, Client()])
            assert viewer.get(crowd.game.get_absolute_url()).status_code == 200
