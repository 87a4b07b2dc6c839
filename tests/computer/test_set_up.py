"""The set-up by pictures."""

import re

import pytest

from games.accounts.models import PlayStyle, User
from games.bots import BOTS
from games.models import Game, Standing, Status
from games.tables.services import hosting
from tests.computer.support import bots_at, game_at
from tests.support import factories as f
from tests.trail.support import begun

pytestmark = pytest.mark.django_db

USUAL = ["classic", "hand", "rusty", "easy"]
FORM = {"edition": "bicycle", "length": "short", "opponents": ["pixel", "bolt"], "level": "sharp"}
CHOSEN = ["bicycle", "short", "pixel", "bolt", "sharp"]


def ticked(response):
    return re.findall(r'<input[^>]*value="(\w+)"[^>]*checked', response.text)


def test_it_deals_at_once_and_the_person_starts(client):
    assert ticked(client.get("/computer/")) == USUAL
    game = game_at(client.post("/computer/", FORM))
    assert (game.status, game.edition, game.length) == (Status.PLAYING, "bicycle", "short")
    assert (game.turn, bots_at(game)) == (0, [("pixel", "sharp"), ("bolt", "sharp")])


def test_its_games_count_and_have_a_rematch():
    client = f.client_of(f.account())
    game = f.play(game_at(client.post("/computer/", FORM | {"length": "hand"})))
    assert Standing.objects.get(opponents="bots", edition="").games == 1
    assert bots_at(game_at(client.post(f"/t/{game.code}/rematch/"))) == bots_at(game)


def test_the_last_set_up_is_remembered_through_other_games():
    ann = f.account()
    client = f.client_of(ann)
    client.post("/computer/", FORM | {"edition": "classic"})
    client.post("/computer/", FORM)
    assert hosting.play_now(ann).edition == "classic"
    begun(ann)
    assert ticked(client.get("/computer/")) == CHOSEN
    assert ticked(f.client_of(f.chosen(f.child(ann))).get("/computer/")) == USUAL


def test_it_can_be_like_a_finished_game_of_ones_own_and_no_other():
    ann = f.account()
    client = f.client_of(ann)
    own = f.finished(ann, "sharp", edition="bicycle")
    [(bot, _)] = bots_at(own)
    assert ticked(client.get("/computer/", {"like": own.code})) == ["bicycle", "hand", bot, "sharp"]
    running = f.playing(ann, "sharp", edition="bicycle")
    anothers = f.finished(f.account(), "sharp", edition="bicycle")
    for code in (running.code, anothers.code, "ACDE3479", "\0", "x" * 2000):
        assert ticked(client.get("/computer/", {"like": code})) == USUAL


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"opponents": ["rusty", "pixel", "gizmo", "bolt"]}, "Bicycle takes 3 opponents at most."),
        ({"opponents": list(BOTS), "edition": "classic"}, "Classic takes 5 opponents at most."),
        ({"opponents": []}, "Pick at least one opponent."),
    ],
)
def test_an_impossible_table_is_refused_and_the_choices_are_kept(client, change, reason):
    form = FORM | change
    reply = client.post("/computer/", form)
    assert (reply.status_code, reason in reply.text) == (422, True)
    assert set(ticked(reply)) == {form["edition"], "short", *form["opponents"], "sharp"}
    assert Game.objects.count() == User.objects.count() == 0


@pytest.mark.parametrize("field", FORM)
def test_what_is_no_choice_is_refused(client, field):
    reply = client.post("/computer/", FORM | {field: "<b>"})
    assert (reply.status_code, "Choose one picture" in reply.text) == (422, True)
    assert not Game.objects.exists()


def test_a_bot_that_is_named_twice_sits_once(client):
    game = game_at(client.post("/computer/", FORM | {"opponents": ["bolt"] * 9}))
    assert bots_at(game) == [("bolt", "sharp")]


@pytest.mark.parametrize("is_pupil", [False, True])
def test_a_child_has_their_head_start_their_way_to_play_and_spoken_labels(is_pupil):
    settings = {"head_start": 3, "style": PlayStyle.BLANK}
    child = f.pupil(f.club(), **settings) if is_pupil else f.child(f.account(), **settings)
    client = f.client_of(child)
    assert "data-say" in client.get("/computer/").text
    game = game_at(client.post("/computer/", FORM))
    assert f.view_of(game).sizes == (3, 5, 5)
    assert (game.seats.get(index=0).style, game.is_members_only) == (PlayStyle.BLANK, is_pupil)


def test_a_grown_up_is_spoken_to_only_after_asking():
    assert "data-say" not in f.client_of(f.account()).get("/computer/").text
    assert (
        "data-say" in f.client_of(f.account(preferences='{"speech": true}')).get("/computer/").text
    )
