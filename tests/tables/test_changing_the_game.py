"""A rematch that waits for its host to change the options."""

import pytest

from games.models import Game, Status
from games.tables.services import hosting, waiting_room
from tests.computer.support import game_at
from tests.support import factories as f
from tests.trail.support import played

pytestmark = pytest.mark.django_db


def change(game, user):
    return f.client_of(user).post(f"/t/{game.code}/rematch/", {"change": "1"})


def rematch(game, user):
    return game_at(f.client_of(user).post(f"/t/{game.code}/rematch/"))


def test_whoever_asks_hosts_the_same_people_and_it_starts_only_when_they_say():
    ann, bob = f.account(), f.account()
    old = f.finished(ann, bob, "easy")
    game = game_at(change(old, bob))
    assert (game.host, game.seats.count()) == (bob, 3)
    assert rematch(old, ann) == game_at(change(old, bob)) == game
    waiting_room.be_ready(game.code, ann)
    assert f.fresh(game).status == Status.WAITING
    assert "Start game" in f.client_of(bob).get(game.get_absolute_url()).text
    hosting.configure(game.code, bob, {"edition": "bicycle"})
    hosting.start(game.code, bob)
    following = rematch(f.play(game), ann)
    assert (following.edition, following.status) == ("bicycle", Status.PLAYING)


def test_alone_with_computers_it_leads_to_the_set_up():
    ann = f.account()
    for old in (f.finished(ann, "easy", "sharp"), played(ann), f.play(hosting.start_lesson(ann))):
        assert change(old, ann).url == f"/computer/?like={old.code}"
    assert Game.objects.count() == 3


def test_people_who_share_a_device_keep_their_seats():
    ann = f.account()
    old = f.waiting(ann, "easy")
    waiting_room.add_extra(old.code, ann, "Sam")
    game = game_at(change(f.play(f.start(old)), ann))
    assert (game.status, game.seats.count()) == (Status.WAITING, 3)


def test_asking_for_a_change_is_no_yes_to_a_rematch_that_is_waiting():
    ann, bob = f.account(), f.account()
    old = f.finished(ann, bob, is_rated=True)
    game = rematch(old, ann)
    assert game_at(change(old, bob)) == game
    assert f.fresh(game).status == Status.WAITING


def test_it_needs_a_seat_and_a_finished_game():
    ann = f.account()
    for game, user in [(f.playing(ann, "easy"), ann), (f.finished(ann, "easy"), f.account())]:
        assert change(game, user).url == game.get_absolute_url()
    assert Game.objects.count() == 2
