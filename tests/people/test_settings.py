import pytest
from django.test import Client

from games.accounts.guests import AVATARS
from games.accounts.models import User
from games.people.services.accounts import change_password
from tests.people.helpers import NEW_PASSWORD, log_in
from tests.support import factories as f
from tests.support.factories import PASSWORD, account, client_of, fresh, guest, playing

pytestmark = pytest.mark.django_db

CHANGES = ("avatar", "name", "password", "email")


def change(client, what, **data):
    return client.post(f"/accounts/settings/{what}/", data)


def stored(user):
    return User.objects.filter(pk=user.pk).values().get()


def test_a_visitor_is_asked_to_log_in(client):
    responses = [
        *(client.get(f"/accounts/{path}") for path in ("settings/", "data.json", "delete/")),
        *(change(client, what) for what in CHANGES),
    ]
    assert {r.url for r in responses} == {"/accounts/login/?next=%2Faccounts%2Fsettings%2F"}


def test_an_account_sees_its_profile_link_and_every_face():
    page = client_of(account("Zoë B")).get("/accounts/settings/").text
    assert 'href="/u/Zo%C3%AB%20B/"' in page
    assert all(f'value="{avatar}"' in page for avatar in AVATARS)


def test_a_guest_picks_a_face_and_gets_a_name_to_match():
    me = guest()
    game, client = playing(me, "easy"), client_of(me)
    assert "Keep your games" in client.get("/accounts/settings/").text
    change(client, "avatar", avatar="penguin")
    me.refresh_from_db()
    assert (me.avatar, me.display_name.split()[1]) == ("penguin", "Penguin")
    assert fresh(game).revision > game.revision


@pytest.mark.parametrize("what", CHANGES[1:])
def test_a_guest_has_nothing_else_to_change(what):
    assert change(client_of(guest()), what, username="Typed").status_code == 403


def test_a_new_name_shows_at_open_tables_and_logs_in():
    ada = account("Ada")
    game, client = playing(ada, "easy"), client_of(ada)
    assert change(client, "name", username="ADA").status_code == 302
    change(client, "name", username=" Adèle ")
    assert stored(ada)["username"] == "Adèle"
    assert fresh(game).revision > game.revision
    assert [log_in(Client(), name).status_code for name in ("adèle", "Ada")] == [302, 200]


@pytest.mark.parametrize(
    ("what", "data", "message"),
    [
        ("name", {"username": "BEN"}, "already has that name"),
        ("name", {"username": "Moderator"}, "runs this site"),
        ("name", {}, "Type a name"),
        ("avatar", {"avatar": "../bots/bolt"}, "Pick one of the faces"),
        ("password", {"current_password": "nope", "password": NEW_PASSWORD}, "not your password"),
        ("password", {"current_password": PASSWORD, "password": "short"}, "a bit short"),
        ("email", {"current_password": "nope", "email": "a@example.org"}, "not your password"),
        ("email", {"current_password": PASSWORD, "email": "a@b.org\nBcc: c"}, "does not look"),
    ],
)
def test_a_bad_change_is_explained_and_changes_nothing(what, data, message):
    ada, _ = account("Ada"), account("Ben")
    client = client_of(ada)
    before = stored(ada)
    assert message in change(client, what, **data).text
    assert stored(ada) == before


def test_a_get_changes_nothing():
    ada = account("Ada", avatar="fox")
    assert client_of(ada).get("/accounts/settings/avatar/?avatar=owl").url == "/accounts/settings/"
    assert stored(ada)["avatar"] == "fox"


def test_a_new_password_keeps_this_device_and_logs_out_the_others():
    ada = account("Ada")
    here, elsewhere = client_of(ada), client_of(ada)
    change(here, "password", current_password=PASSWORD, password=NEW_PASSWORD)
    assert here.get("/accounts/settings/").status_code == 200
    assert elsewhere.get("/accounts/settings/").status_code == 302
    assert log_in(Client(), "Ada", NEW_PASSWORD).status_code == 302


def test_an_email_can_be_added_and_removed():
    ada = account("Ada")
    client = client_of(ada)
    change(client, "email", current_password=PASSWORD, email=" mum@example.org ")
    assert stored(ada)["email"] == "mum@example.org"
    change(client, "email", current_password=PASSWORD, email="")
    assert stored(ada)["email"] == ""


def test_guesses_at_the_current_password_share_one_allowance():
    ada = account("Ada")
    client = client_of(ada)
    for _ in range(8):
        assert "not your password" in change(client, "email", current_password="nope").text
    assert "Too many wrong" in client.post("/accounts/delete/", {"current_password": PASSWORD}).text
    assert User.objects.filter(pk=ada.pk).exists()


@pytest.mark.parametrize("first", ["", "state/"])
def test_another_device_is_told_why_it_no_longer_has_its_seat(db, first):
    game = f.playing(ann := f.account(), "easy")
    tablet, table = f.client_of(ann), game.get_absolute_url()
    change_password(ann, "another long phrase")
    pages = [tablet.get(table + first, headers={"HX-Request": "true"} if first else {})]
    pages += [tablet.get(table), tablet.get(table)]
    assert sum("because your password was changed" in page.text for page in pages) == 1
