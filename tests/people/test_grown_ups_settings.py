"""A child cannot undo what a grown-up set."""

import re
import time

import pytest

from games.accounts.models import User
from games.people.services import children
from games.site.views.language import LASTS_SECONDS
from games.tables.services import waiting_room
from tests.people.helpers import pass_gate
from tests.support import factories as f

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["chosen", "own device", "pupil"])
def child(request):
    set_by_grown_up = {"style": "blank", "head_start": 4, "language": "es"}
    if request.param == "pupil":
        return f.pupil(f.club(), **set_by_grown_up)
    mia = f.child(f.account(), **set_by_grown_up)
    return f.chosen(mia) if request.param == "chosen" else mia


def stored(user):
    fields = ("style", "head_start", "language", "preferences", "nickname")
    return User.objects.values(*fields).get(pk=user.pk)


def language_of(browser):
    return re.search('<html lang="(.*?)"', browser.get("/rules/").text)[1]


def heard(browser, game):
    return re.search('data-preferences="(.*?)"', browser.get(f"/t/{game.code}/").text)[1].split()


def shared(parent, mia):
    game = f.waiting(parent)
    waiting_room.seat_relative(game.code, parent, mia.pk)
    return game


@pytest.mark.parametrize("table", [f.waiting, f.playing])
def test_a_child_changes_neither_their_way_to_play_nor_head_start_nor_name(child, table):
    game, browser, before = table(child, "easy"), f.client_of(child), stored(child)
    seat = f"/t/{game.code}/seats/{game.seats.get(user=child).pk}/"
    assert 'name="style"' not in browser.get(game.get_absolute_url()).text
    browser.post(f"{seat}style/", {"style": "quick"})
    browser.post(seat, {"head_start": 1})
    browser.post(f"{seat}name/", {"nickname": "Boss"})
    now = game.seats.get(user=child)
    assert (now.style, now.head_start, now.nickname, stored(child)) == ("blank", 4, "", before)


def test_a_child_changes_nothing_of_the_parents_on_a_shared_screen():
    parent = f.guest()
    mia, before = f.child(parent), stored(parent)
    game, tablet = f.start(shared(parent, mia)), f.client_of(f.chosen(mia))
    seat = f"/t/{game.code}/seats/{game.seats.get(user=parent).pk}/"
    tablet.post(f"{seat}style/", {"style": "quick"})
    tablet.post(f"/t/{game.code}/preferences/", {"person": parent.pk, "speech": "on"})
    assert stored(parent) == before


def test_the_menu_of_a_parents_shared_screen_changes_that_game_alone():
    mia = f.child(f.account(), style="blank")
    game = f.start(shared(mia.guardian, mia))
    seat = game.seats.get(user=mia)
    f.client_of(mia.guardian).post(f"/t/{game.code}/seats/{seat.pk}/style/", {"style": "quick"})
    assert (game.seats.get(user=mia).style, stored(mia)["style"]) == ("quick", "blank")


def test_a_childs_language_is_for_now(child, monkeypatch):
    browser = f.client_of(child)
    browser.post("/language/", {"language": "fr"})
    assert (language_of(browser), stored(child)["language"]) == ("fr", "es")
    later = time.time() + LASTS_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert language_of(browser) == "es"


def test_a_guardians_change_ends_a_childs_choice():
    mia = f.child(f.account(), language="es")
    device = f.client_of(mia)
    device.post("/language/", {"language": "fr"})
    children.change_child(mia, children.Details("Mia", "owl", language="en"))
    assert language_of(device) == "en"


def test_a_child_mutes_and_changes_language_until_the_device_changes_hands():
    mia = f.child(f.account())
    game, tablet, before = f.playing(mia, "easy"), f.client_of(f.chosen(mia)), stored(mia)
    tablet.post(f"/t/{game.code}/preferences/", {"aceAsOne": "on"})
    assert heard(tablet, game) == ["aceAsOne"]
    pass_gate(tablet)
    tablet.post("/who/", {"person": mia.pk})
    assert heard(tablet, game) == ["sound", "speech", "aceAsOne"]
    tablet.post("/language/", {"language": "fr"})
    tablet.post("/who/", {"person": f.child(mia.guardian, "Leo", "lion").pk})
    assert (language_of(tablet), stored(mia)) == ("en", before)
