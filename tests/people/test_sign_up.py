import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from games.accounts.models import User
from games.models import Seat, Standing, Status
from games.people.services import accounts
from games.tools.errors import BadInput, Refused
from tests.people.helpers import log_in, logged_in_id, sign_up
from tests.support.factories import PASSWORD, account, client_of, finished, fresh, guest, playing
from tests.support.racing import race

pytestmark = pytest.mark.django_db


def test_a_name_and_one_password_are_enough(client):
    response = sign_up(client, "  Zoe\u0308 ", next="/rules/")
    user = User.objects.get()
    assert (response.url, user.username, user.email) == ("/rules/", "Zoë", "")
    assert logged_in_id(client) == user.pk
    assert user.check_password(PASSWORD)


def test_the_page_explains_the_password_rules_and_makes_nobody(client):
    page = client.get("/accounts/signup/").text
    assert "At least 8 characters" in page
    assert 'autocomplete="new-password"' in page
    assert not User.objects.exists()


def test_a_guest_keeps_every_game_and_joins_the_boards():
    me = guest()
    won, running = finished(me, account()), playing(me, "easy")
    Seat.objects.filter(game=running, user=me).update(nickname="Poppy")
    client = client_of(me)
    guest_session = client.session.session_key
    response = sign_up(client, next=running.get_absolute_url())
    assert response.url == running.get_absolute_url()
    assert logged_in_id(client) == me.pk
    assert client.session.session_key != guest_session
    seats = Seat.objects.filter(user=me)
    assert {(s.game, s.name_at_table(s.game)) for s in seats} == {(won, "Ada"), (running, "Ada")}
    assert fresh(running).status == Status.PLAYING
    assert fresh(running).revision > running.revision
    assert Standing.objects.filter(user=me, is_listed=True, wins=1).exists()


@pytest.mark.parametrize("name", ["ZOË", "zoe\u0308", " Zoë ", "Ｚｏë"])
def test_a_taken_name_is_explained_and_what_was_typed_stays(client, name):
    account("Zoë")
    page = sign_up(client, name, email="mum@example.org").text
    assert "Someone already has that name" in page
    assert f'value="{name}"' in page
    assert 'value="mum@example.org"' in page
    assert PASSWORD not in page
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"password": "otter"}, "a bit short"),
        ({"password": "20170412"}, "Numbers alone"),
        ({"password": "Password1"}, "Lots of people"),
        ({"name": "Wilhelmina", "password": "wilhelmina7!"}, "Everyone can see your name"),
        ({"password": ""}, "Type a password"),
        ({"password": "otter\x00socks"}, "Null characters"),
        ({"email": "mum"}, "does not look like an email"),
        ({"name": "Gizmo"}, "computer players"),
        ({"name": "x" * 5000}, "at most 24"),
        ({"name": "<script>"}, "no other signs"),
    ],
)
def test_bad_input_is_explained_and_makes_nobody(client, fields, message):
    page = sign_up(client, **fields).text
    assert message in page
    assert "<script>" not in page
    assert not User.objects.exists()


def test_a_look_alike_of_a_staff_members_name_is_refused(client):
    account("Olivia", is_staff=True)
    assert "looks too much like" in sign_up(client, "0Iivia").text
    assert sign_up(client, "Olívia").status_code == 302


def test_sign_ups_from_one_network_are_limited(settings):
    settings.TRASH_LIMIT_SCALE = 0
    assert [sign_up(Client(), name).status_code for name in ("Ada", "Ben")] == [302, 429]
    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_race_for_a_name_has_one_winner():
    guests = [guest(), guest(), None, None]
    outcomes = race(
        *(
            lambda name=name, who=who: accounts.sign_up(name, PASSWORD, guest=who)
            for name, who in zip(("Zoë", "ZOË", "zoe\u0308", "zoë"), guests, strict=True)
        )
    )
    assert sum(isinstance(outcome, BadInput) for outcome in outcomes) == 3
    assert User.objects.filter(is_guest=False).count() == 1


def test_a_second_tab_cannot_overwrite_a_sign_up():
    me = guest()
    accounts.sign_up("Ada", PASSWORD, guest=me)
    with pytest.raises(Refused, match="already signed up"):
        accounts.sign_up("Ben", PASSWORD, guest=me)
    assert User.objects.get().username == "Ada"


@pytest.mark.parametrize("email", [None, "boss@example.org"])
def test_createsuperuser_makes_an_admin_who_can_log_in(client, monkeypatch, email):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    options = ["--email", email] if email else []
    call_command("createsuperuser", "--noinput", "--username", "admin", *options, verbosity=0)
    assert User.objects.get().email == (email or "")
    client.post("/admin/login/", {"username": "Admin ", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200
    assert log_in(Client(), "ADMIN").status_code == 302


@pytest.mark.parametrize(("name", "why"), [("ADA", "already taken"), ("a/b", "no other signs")])
def test_createsuperuser_keeps_to_the_rules_for_names(name, why):
    account("Ada")
    with pytest.raises(CommandError, match=why):
        call_command("createsuperuser", "--noinput", "--username", name)
