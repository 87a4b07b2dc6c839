"""`fill_site` and `rebuild_boards`."""

import pytest
from django.core.management import CommandError, call_command

from games import rules
from games.accounts.models import User
from games.models import Game, Result, Standing, Status
from tests.results.support import all_numbers, assert_equals_a_rebuild, ended
from tests.support.factories import account, finished

pytestmark = pytest.mark.django_db


def test_a_filled_site_is_a_working_site(client):
    account(is_staff=True)
    call_command("fill_site", accounts=20, results=90)
    assert (User.objects.count(), Result.objects.count()) == (21, 90)
    for game in Game.objects.filter(status=Status.FINISHED):
        stored = game.read_state()
        state = rules.new_game(stored.view.options, stored.seed, game.first)
        for move in game.moves.all():
            state, _ = rules.apply(state, move.text)
        assert state == stored
        own_seats = game.seats.filter(bot="").values_list("user", "place")
        assert set(own_seats) == set(game.results.values_list("user", "place"))

    for page in ("", "replay/", "record.json"):
        assert client.get(game.get_absolute_url() + page).status_code == 200
    leader = client.get("/leaderboard/?board=rating").context["shown"].rows[0].user
    assert "<polyline" in client.get(f"/u/{leader.username}/").text
    assert not leader.has_usable_password()
    finished(account(), leader, is_rated=True)
    assert_equals_a_rebuild()


@pytest.mark.parametrize("results", [0, 1, 7])
def test_the_smallest_sites(results):
    call_command("fill_site", accounts=2, results=results)
    assert Result.objects.count() == results


def test_a_site_with_a_player_is_left_alone():
    account()
    with pytest.raises(CommandError, match="already has players"):
        call_command("fill_site")
    assert User.objects.count() == 1


@pytest.mark.parametrize("options", [{"accounts": 1}, {"accounts": 10**9}, {"results": -1}])
def test_impossible_sizes(options):
    with pytest.raises(CommandError, match="must be from"):
        call_command("fill_site", **options)


def test_a_rebuild_repairs_the_boards(capsys):
    ended(account(), account(), is_rated=True)
    right = all_numbers()
    Standing.objects.update(wins=99)
    call_command("rebuild_boards")
    assert all_numbers() == right
    assert "from 2 results" in capsys.readouterr().out
