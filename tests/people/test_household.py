"""Adding and changing children, and the household's scores."""

import json
from unittest import mock

import pytest

from games.accounts.models import User
from games.models import Result
from games.people.services import accounts, children, guests
from games.tools.errors import NotAllowed
from tests.people.helpers import NEW_PASSWORD, logged_in_id
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db


@pytest.fixture
def parent():
    return f.account("Petra", avatar="fox")


def add(client, name="Mia", avatar="owl", **more):
    return client.post("/household/", {"name": name, "avatar": avatar, **more})


def change(child, **fields):
    form = {"name": child.nickname, "avatar": child.avatar, **fields}
    response = f.client_of(child.guardian).post(f"/household/{child.pk}/", form)
    child.refresh_from_db()
    return response


def test_a_visitor_becomes_a_guest_with_another_face_than_their_child(client):
    with mock.patch("games.accounts.models.random_avatar", return_value="owl"):
        add(client, style="counting", head_start="4")
    child = User.objects.get(nickname="Mia")
    assert (child.avatar, child.style, child.head_start) == ("owl", "counting", 4)
    assert child.guardian_id == logged_in_id(client)
    assert child.guardian.avatar != "owl"


@pytest.mark.parametrize(
    "wrong",
    [{"name": " "}, {"name": "x" * 25}, {"name": "You"}, {"avatar": "x"}, {"head_start": "10"}],
)
def test_a_bad_form_makes_nobody(client, wrong):
    assert "errorlist" in add(client, **wrong).text
    assert not User.objects.exists()


def test_the_form_starts_on_a_face_that_nobody_has(parent):
    f.child(parent, "Mia", "owl")
    assert f.client_of(parent).get("/household/").context["form"]["avatar"].value() == "cat"


@pytest.mark.parametrize(
    ("name", "avatar", "said"),
    [
        ("MIA ", "cat", "that name"),
        ("petra", "cat", "that name"),
        ("Sam", "owl", "that face"),
        ("Sam", "fox", "that face"),
    ],
)
def test_nobody_shares_a_name_or_a_face(parent, name, avatar, said):
    f.child(parent, "Mia", "owl")
    leo = f.child(parent, "Leo", "lion")
    assert said in add(f.client_of(parent), name, avatar).text
    assert said in change(leo, name=name, avatar=avatar).text
    assert (parent.children.count(), leo.nickname, leo.avatar) == (2, "Leo", "lion")


def test_a_guardian_cannot_take_their_childs_face(parent):
    f.child(parent, "Mia", "owl")
    response = f.client_of(parent).post("/accounts/settings/avatar/", {"avatar": "owl"})
    assert "that face" in response.text
    assert User.objects.get(pk=parent.pk).avatar == "fox"


@pytest.mark.django_db(transaction=True)
def test_two_tabs_add_one_child(parent):
    race(*[lambda: children.set_up_child(parent, children.Details("Mia", "owl"))] * 3)
    assert parent.children.count() == 1


def test_a_full_household_is_offered_no_form(parent):
    for number in range(children.MOST_CHILDREN):
        f.child(parent, f"Child {number}")
    client = f.client_of(parent)
    assert 'name="avatar"' not in client.get("/household/").text
    assert add(client, "Sam", "pig").status_code == 409


def test_changes_are_stored_and_show_at_an_open_table(parent):
    child = f.child(parent, preferences=json.dumps({"sound": True, "other": True}))
    game = f.playing(child, "easy")
    change(child, name="Mimi", avatar="pig", style="quick", head_start=3, language="fr", speech=1)
    assert (child.head_start, child.language, child.guest_name[-3:]) == (3, "fr", "Pig")
    stored = {"sound": False, "speech": True, "aceAsOne": False, "other": True}
    assert json.loads(child.preferences) == stored
    seat = game.seats.get(user=child)
    assert (seat.style, seat.head_start) == ("quick", 0)
    assert "Mimi" in f.client_of(child).get(f"/t/{game.code}/").text
    assert f.fresh(game).revision > game.revision


def test_scores_count_head_starts_and_leave_out_void_games(parent):
    mia, leo = f.child(parent, head_start=3), f.child(parent, "Leo", "lion")
    f.finished(mia, leo, length="hand")
    f.finished(parent, mia, length="hand")
    f.finished(mia, "easy", length="hand")
    Result.objects.filter(game=f.finished(leo, mia, length="hand")).update(is_void=True)
    assert set(Result.objects.values_list("excluded", flat=True)) == {"head_start"}
    shown = f.client_of(parent).get("/household/").context
    assert [each.score for each in shown["relatives"]] == [(mia, 2, 3), (leo, 0, 1), (parent, 1, 1)]
    assert shown["pairings"] == [(mia, leo, 1, 0), (mia, parent, 0, 1)]
    own, parents = f.client_of(mia).get("/me/"), f.client_of(parent).get(f"/household/{mia.pk}/")
    for page in (own.text, parents.text):
        assert (page.count("i-star"), page.count('/replay/"')) == (2, 4)
        assert "Leo" in page
        assert "not on the leaderboard" not in page


def test_my_games_leads_an_account_to_its_profile(parent, client):
    assert f.client_of(parent).get("/me/").url == "/u/Petra/"
    assert client.get("/me/").url == "/"


@pytest.mark.parametrize("tail", ["", "data.json", "delete/", "account/", "device/"])
def test_another_family_cannot_tell_a_child_from_no_child(parent, tail):
    child = f.child(parent)
    for number in (child.pk, 10**9):
        address = f"/household/{number}/{tail}"
        assert f.client_of(f.account()).get(address).status_code == 404
        for device in (child, f.chosen(child)):
            assert f.client_of(device).get(address).url.startswith("/grown-ups/")


def test_a_grown_ups_changes_are_never_applied_to_a_child(parent):
    child = f.child(parent)
    with pytest.raises(NotAllowed):
        accounts.sign_up("Mia", NEW_PASSWORD, guest=child)
    with pytest.raises(NotAllowed):
        accounts.change_avatar(child, "pig")


def test_a_new_face_keeps_a_guests_typed_name():
    guest = f.guest()
    guests.take_name(guest, "Grandma")
    client = f.client_of(guest)
    page = client.post("/accounts/settings/avatar/", {"avatar": "pig"}, follow=True)
    assert page.context["user"].nickname == "Grandma"
