"""Sound, speech and the ace are each person's own."""

import re

import pytest
from django.test import Client

from games.accounts.models import User
from games.accounts.preferences import Preferences, preferences_in
from games.tables.services import waiting_room
from tests.support import factories as f

pytestmark = pytest.mark.django_db

ALL_ON = {"sound": True, "speech": True, "aceAsOne": True}


def post(client, game, box=None, **fields):
    headers = {"HX-Request": "true", "HX-Trigger-Name": box} if box else {}
    return client.post(f"/t/{game.code}/preferences/", fields, headers=headers)


def followed(client, game, tail=""):
    html = client.get(f"/t/{game.code}/{tail}").text
    return re.search('data-preferences="(.*?)"', html)[1].split()


def test_a_box_saves_itself_alone_and_the_form_saves_all():
    ann = f.guest()
    game, client = f.playing(ann, "easy"), f.client_of(ann)
    assert post(client, game, "speech", speech="on").status_code == 204
    assert f.chosen_preferences(ann) == {"speech": True}
    assert followed(f.client_of(ann), game) == ["sound", "speech"]
    assert post(client, game, aceAsOne="on").url == game.get_absolute_url()
    assert followed(client, f.play(game), "replay/") == ["aceAsOne"]


@pytest.mark.parametrize("person", ["x", "0", "9" * 30])
def test_a_person_who_is_nobody_is_refused(person):
    ann = f.guest()
    reply = post(f.client_of(ann), f.playing(ann, "easy"), "sound", person=person)
    assert reply.status_code in (404, 422)
    assert f.chosen_preferences(ann) == {}


def test_a_browsers_choices_are_adopted_once():
    ann = f.guest()
    game, client = f.playing(ann, "easy"), f.client_of(ann)
    post(client, game, speech="on", from_browser="on")
    post(client, game, sound="on", from_browser="on")
    assert followed(client, game) == ["speech"]


def test_the_ace_cookie_is_a_visitors_and_never_outranks_a_person():
    parent, visitor = f.account(), Client()
    game = f.playing(parent, "easy")
    post(visitor, game, "aceAsOne", aceAsOne="on")
    assert "aceAsOne" in followed(visitor, game)
    chooser = f.account(preferences='{"sound": false}')
    for user, expected in (
        (parent, True),
        (chooser, False),
        (f.child(parent, preferences=""), False),
    ):
        client = f.client_of(user)
        client.cookies["ace"] = "1"
        assert ("aceAsOne" in followed(client, game)) == expected
    post(visitor, game, "aceAsOne")
    assert "aceAsOne" not in followed(visitor, game)


@pytest.mark.parametrize(("seat", "word"), [(0, "An ace!"), (1, "A 1!"), (2, "An ace!")])
def test_a_shared_device_follows_whoever_is_at_the_front(seat, word):
    parent, rival = f.account(), f.account(preferences='{"sound": false}')
    mia = f.child(parent)
    game = f.waiting(parent, mia)
    waiting_room.add_extra(game.code, parent, "Sam")
    waiting_room.join(game.code, rival)
    game.seats.filter(user__in=[parent, mia]).update(device=parent)

    def places_an_ace(view):
        return view.turn == seat and view.held == "AS" and f.best_move(view) == "place 1"

    f.play(f.start(game, f.find_deal(f.options_of(game), places_an_ace)), places_an_ace)
    for chosen in (parent, f.chosen(mia)):
        client = f.client_of(chosen)
        assert followed(client, game) == (list(ALL_ON) if seat == 1 else ["sound"])
        html = client.get(game.get_absolute_url()).text
        assert word in html
        assert re.findall(r'<form id="preferences(\d+)', html) == [str(parent.pk), str(mia.pk)]
    for other, own in ((f.client_of(rival), []), (Client(), ["sound"])):
        assert followed(other, game) == own
        assert f'id="preferences{mia.pk}"' not in other.get(game.get_absolute_url()).text


def test_a_parents_saving_for_a_child_leaves_the_household_alone():
    parent = f.account()
    mia, _ = f.child(parent), f.child(parent, "Leo")
    post(f.client_of(parent), f.playing(parent, "easy"), "speech", person=mia.pk)
    found = [f.chosen_preferences(user) for user in User.objects.order_by("pk")]
    assert found == [{}, ALL_ON | {"speech": False}, ALL_ON]


@pytest.mark.parametrize("stored", ["", "{", "[1]", '{"sound": "no", "other": true}'])
def test_what_cannot_be_read_was_not_chosen(stored):
    assert preferences_in(stored) == Preferences()
