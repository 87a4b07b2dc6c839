"""A damaged game stops only itself."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Move, Status
from games.people.services import accounts
from games.tables.queries.table import load_table
from games.tables.services import endings, presence, timers
from tests.people.helpers import log_in
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def in_view(**changes):
    def damage(game):
        data = json.loads(game.snapshot)
        data["view"] |= changes
        return {"snapshot": json.dumps(data)}

    return damage


DAMAGE = {
    "cut short": lambda game: {"snapshot": game.snapshot[:100]},
    "empty": lambda game: {"snapshot": ""},
    "other JSON": lambda game: {"snapshot": "[]"},
    "no such seat": in_view(turn=9),
    "no such card": in_view(held="XX"),
    "no layouts": in_view(layouts=[]),
    "its log": lambda game: {"log": "0|nonsense"},
}


@pytest.fixture(params=DAMAGE)
def damaged(request):
    game = f.playing(f.guest(), f.account("Bob"), turn_seconds=15)
    Game.objects.update(**DAMAGE[request.param](game))
    return f.fresh(game)


def test_other_games_go_on_after_a_start_and_the_log_names_it(damaged, caplog):
    other = f.playing(f.account(), "easy", first=1)
    later = timezone.now() + timedelta(seconds=10)
    timers.restart_clocks(later)
    timers.run_due(later)
    presence.sweep(later + presence.LEASE)
    assert f.fresh(other).version == 1
    assert [load_table(game.code).setup.is_damaged for game in (damaged, other)] == [True, False]
    assert f"Table {damaged.code} is damaged" in caplog.text


def test_its_pages_say_so_and_none_fails(damaged):
    client, url = f.client_of(damaged.host), damaged.get_absolute_url()
    assert "This game is damaged" in client.get(url).text
    form = {"move": "draw", "version": 0, "confirmed": 1, "speed": "fast"}
    for path in ("move/", "take-back/", "speed/", "claim-win/", "rematch/"):
        assert client.post(url + path, form).status_code == 302, path
    endings.stop_game(damaged.code)
    for path in ("", "state/", "replay/", "fair/", "record.json", "resign/confirm/"):
        assert client.get(url + path, follow=True).status_code < 500, path
    assert "it was stopped" in client.get(url).text


def test_its_players_can_still_log_in_and_be_deleted(damaged):
    ann = f.account("Ann")
    assert log_in(f.client_of(damaged.host), "Ann").status_code == 302
    accounts.delete_account(ann)
    assert f.fresh(damaged).status == Status.ABORTED


def test_a_damaged_move_is_reported_by_the_replay(client):
    game = f.finished(f.account(), "easy")
    Move.objects.filter(number=2).update(text="draw")
    assert "does not check out" in client.get(f"/t/{game.code}/replay/", follow=True).text
