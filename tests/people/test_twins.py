"""Keep, when both households have a child of one name or face."""

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.clubs.queries import members_of
from games.clubs.services import membership
from games.models import Game, Result
from games.people.queries.devices import devices_of
from games.people.services import children, devices
from tests.people.helpers import log_in
from tests.results.support import assert_equals_a_rebuild, ended
from tests.support import factories as f

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return f.account("Ada", avatar="fox")


@pytest.fixture
def own(ada):
    return f.child(ada, "Sam", "owl", style="blank")


@pytest.fixture
def guest():
    return f.guest("pig")


def keep(guest, child=None, **fields):
    client = f.client_of(guest)
    log_in(client, "Ada")
    answers = {f"{field}-{child.pk}": value for field, value in fields.items()}
    return client.post("/accounts/keep/", {"answer": "keep", **answers}, follow=True)


def faces(guardian):
    return list(guardian.children.order_by("pk").values_list("nickname", "avatar"))


@pytest.mark.parametrize("arriving", [("sam", "owl"), ("Sam", "cat"), ("Leo", "owl")])
def test_keep_asks_first_and_changes_nothing(ada, own, guest, arriving):
    f.child(guest, *arriving)
    assert "The same child as my" in keep(guest).text
    assert (faces(ada), faces(guest)) == ([("Sam", "owl")], [arriving])


def test_the_same_child_has_the_games_clubs_and_devices_of_both(ada, own, guest):
    sam, club, device = f.child(guest, "Sam", "owl"), f.club(), Client()
    club.memberships.create(user=guest)
    membership.bring_child(club.pk, guest, sam.pk)
    ended(own, "bot"), ended(sam, "bot")
    running = f.playing(sam, "easy")
    device.post(f"/device/{devices.make_code(sam)}/")
    assert "Kept!" in keep(guest, sam, same="yes").text
    assert list(ada.children.values_list("pk", "style")) == [(own.pk, "blank")]
    assert Result.objects.filter(user=own, player=own.pk).count() == 2
    assert members_of(club)[1:] == [ada, own]
    assert (device.get("/").context["user"], devices_of(own).count()) == (own, 1)
    device.post(f"/t/{running.code}/move/", {"move": "draw", "version": "0"})
    assert f.fresh(running).version == 1
    assert_equals_a_rebuild()


def test_the_same_child_takes_no_room_in_a_full_household(ada, own, guest):
    for number in range(1, children.MOST_CHILDREN):
        f.child(ada, f"No {number}", "cat")
    assert "Kept!" in keep(guest, f.child(guest, "Sam", "owl"), same="yes").text


def test_another_child_gets_the_name_and_face_that_were_chosen(ada, own, guest):
    keep(guest, f.child(guest, "Sam", "owl"), same="no", name="Sammy", avatar="otter")
    assert faces(ada) == [("Sam", "owl"), ("Sammy", "otter")]


@pytest.mark.parametrize(
    "wrong", [{"name": ""}, {"name": "SAM"}, {"name": "Ada"}, {"avatar": "owl"}, {"avatar": "x"}]
)
def test_an_answer_that_does_not_tell_them_apart_changes_nothing(ada, own, guest, wrong):
    fields = {"same": "no", "name": "Sammy", "avatar": "otter"} | wrong
    assert keep(guest, f.child(guest, "Sam", "owl"), **fields).status_code == 422
    assert faces(ada) == faces(guest) == [("Sam", "owl")]


def test_two_who_played_each_other_are_two_children(ada, own, guest):
    sam = f.child(guest, "Sam", "cat")
    Game.objects.filter(pk=ended(sam, own).pk).update(started_at=timezone.now())
    page = keep(guest, sam, same="yes")
    assert (page.status_code, "The same child" in page.text) == (422, False)
    assert faces(guest) == [("Sam", "cat")]


def test_a_child_keeps_a_face_that_the_grown_up_has_who_is_told(ada, guest):
    f.child(guest, "Mia", "fox")
    assert "A child had your face" in keep(guest).text
    assert (faces(ada), User.objects.get(pk=ada.pk).avatar) == ([("Mia", "fox")], "pig")


@pytest.mark.parametrize("is_banned", [False, True])
def test_no_grown_up_takes_the_name_of_their_child(ada, own, guest, is_banned):
    f.child(guest, "Sam")
    User.objects.filter(nickname="Sam").update(is_active=not is_banned)
    for user, path, form in (
        (guest, "settings/nickname", {"nickname": "sam"}),
        (guest, "signup", {"username": "sam", "password": f.PASSWORD}),
        (ada, "settings/name", {"username": "sam"}),
    ):
        page = f.client_of(user).post(f"/accounts/{path}/", form, follow=True)
        assert "Someone in your family has that name" in page.text
        assert User.objects.get(pk=user.pk).familiar_name == user.familiar_name
