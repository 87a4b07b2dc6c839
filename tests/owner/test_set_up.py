import pytest
from django.test import Client

from games.accounts.models import User
from games.models import SiteSettings
from games.tools import limits, site_settings
from tests.owner.support import PASSWORD, said
from tests.support import factories as f
from tests.support.forms import form_on, same_browser
from trash_site.owner import link

pytestmark = pytest.mark.django_db

ANSWERS = {"username": "Petra", "password": PASSWORD, "time_zone": "Europe/Prague"}


def is_open_to_strangers():
    return Client().get("/leaderboard/").status_code == 200


@pytest.mark.parametrize(
    ("audience", "is_open", "guests", "first"),
    [
        ("family", False, 300, "Add your family"),
        ("school", False, 3000, "Set up a class"),
        ("public", True, 300, "set up mail"),
        ("", False, 300, "Add your family"),
    ],
)
def test_three_answers_set_the_site_up(client, audience, is_open, guests, first):
    assert is_open_to_strangers()
    reply = client.post(link.path(), ANSWERS | {"audience": audience}, follow=True)
    assert first in said(reply)
    assert client.get("/admin/site/").status_code == 200
    assert 'href="/admin/site/"' in client.get("/").text
    assert (is_open_to_strangers(), limits.GUESTS.allowance) == (is_open, guests)
    assert limits.STRANGERS_WRONG_CODES.allowance == limits.STRANGERS_WRONG_CODES.most
    assert str(site_settings.time_zone()) == "Europe/Prague"


def test_the_link_works_once_even_if_the_admin_goes(client):
    path = link.path()
    client.post(path, ANSWERS)
    assert "set up already" in said(Client().get(path))
    User.objects.update(is_superuser=False)
    assert Client().post(path, ANSWERS | {"username": "Eve"}).status_code == 404
    assert not User.objects.filter(is_superuser=True).exists()
    assert Client().get(link.path()).status_code == 200


def test_only_its_holder_can_set_the_site_up(client):
    for path in ("/set-up/", f"{link.path()[:-2]}/", link.path("another secret")):
        for address in (path, f"{path}backup/"):
            assert client.post(address, ANSWERS).status_code == 404
    assert not User.objects.exists()
    assert link.token() not in client.get("/").text


def test_a_site_with_an_admin_is_never_asked_and_stays_as_it_was(client, admin):
    assert client.post(link.path(), ANSWERS).status_code == 404
    assert admin.get("/admin/site/").status_code == 200
    assert not SiteSettings.objects.exists()
    assert is_open_to_strangers()


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"username": ""}, "Type a name"),
        ({"username": "Ann"}, "If it is yours"),
        ({"password": "password"}, "password"),
        ({"audience": "army"}, "Pick one"),
        ({"time_zone": "../../etc/passwd"}, "Pick one"),
    ],
)
def test_a_bad_answer_changes_nothing_and_keeps_the_link(client, wrong, words):
    f.account("Ann").save()
    path = link.path()
    reply = client.post(path, ANSWERS | {"password": "some other words"} | wrong)
    assert words in reply.text.partition("errorlist")[2][:300]
    assert (User.objects.count(), SiteSettings.objects.count()) == (1, 0)
    assert client.post(path, ANSWERS).status_code == 302


def test_someone_who_played_first_keeps_their_games():
    game = f.finished(guest := f.guest(), "easy")
    f.client_of(guest).post(link.path(), ANSWERS | {"username": "Admin"})
    assert game.seats.get(user__isnull=False).user == User.objects.get(is_superuser=True)


def test_someone_who_signed_up_first_becomes_the_owner_by_their_password(client):
    ann = f.account("Ann")
    client.post(link.path(), {"username": "ann", "password": f.PASSWORD})
    assert list(User.objects.filter(is_superuser=True, is_staff=True)) == [ann]


def test_a_double_tap_makes_one_owner_and_logs_them_in(client):
    path = link.path()
    fields = form_on(client, path, path) | ANSWERS
    first, second = same_browser(client), same_browser(client)
    assert first.post(path, fields)["Location"] == second.post(path, fields)["Location"]
    assert second.get("/admin/site/").status_code == 200


def test_variables_win_and_the_pages_say_so(client, settings):
    settings.TRASH_VARIABLES = {"TRASH_INVITATION_ONLY", "TRASH_TIME_ZONE", "TRASH_LIMIT_SCALE"}
    assert "TRASH_TIME_ZONE has chosen" in said(client.get(link.path()))
    reply = client.post(link.path(), ANSWERS | {"audience": "school"}, follow=True)
    assert "TRASH_INVITATION_ONLY has chosen" in said(reply)
    assert is_open_to_strangers()
    assert (str(site_settings.time_zone()), limits.GUESTS.allowance) == ("UTC", 300)


def test_a_site_that_a_variable_has_closed_can_still_be_set_up(client, settings):
    settings.TRASH_INVITATION_ONLY = True
    assert client.post(link.path(), ANSWERS)["Location"] == "/set-up/done/"
