from datetime import timedelta
from urllib.parse import unquote

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from games.models import Seat
from games.people.services import moderation
from tests.people.helpers import log_in, logged_in_id, sign_up
from tests.support.factories import account, client_of, fresh, guest, playing

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("typed", ["Zoë", "zoë ", " ZOE\u0308"])
def test_the_name_is_matched_forgivingly(client, typed):
    user = account("Zoë")
    assert log_in(client, typed).url == "/"
    assert logged_in_id(client) == user.pk


@pytest.mark.parametrize("name", ["Ada", "Nobody", "a\x01b"])
def test_a_wrong_try_keeps_the_name_and_the_way_back(client, name):
    account("Ada")
    page = log_in(client, name, "wrong guess", next="/rules/").text
    assert "do not match" in page
    assert f'value="{name}"' in page
    assert 'name="next" value="/rules/"' in page
    assert not logged_in_id(client)
    assert "wrong guess" not in page + AccessAttempt.objects.get().post_data


def test_a_guest_who_logs_in_keeps_running_games():
    me, ada = guest(), account("Ada")
    game = playing(me, "easy")
    assert log_in(client_of(me), "Ada", next=f"/t/{game.code}/").url == f"/t/{game.code}/"
    assert Seat.objects.get(game=game, index=0).user == fresh(game).host == ada


def test_switching_accounts_moves_no_seat():
    ada = account("Ada")
    ben, game, client = account("Ben"), playing(ada, "easy"), client_of(ada)
    log_in(client, "Ben")
    assert logged_in_id(client) == ben.pk
    assert Seat.objects.get(game=game, index=0).user == ada


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("/leaderboard/?by=rating&page=2", "/leaderboard/?by=rating&page=2"),
        ("http://testserver/rules/", "/rules/"),
        ("/u/Zoë/", "/u/Zo%C3%AB/"),
        *(
            (unsafe, "/")
            for unsafe in (
                *("https://example.org/", "//example.org/", "/\\example.org", "///example.org"),
                *("http://testserver//example.org", "javascript:alert(1)", "/\t/example.org"),
                *("/a\r\nX: y", "/\x00", "home", "/accounts/logout/", "/" + "a" * 1000),
            )
        ),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_next_leads_only_to_our_own_pages(asked, given):
    assert sign_up(Client(), next=asked).url == given
    client = Client()
    assert log_in(client, "Ada", next=asked).url == given
    assert client.get("/accounts/login/", {"next": asked}).url == given
    assert client.post("/accounts/logout/", {"next": asked}).url == given


@pytest.mark.parametrize("door", ["login", "signup", "reset"])
def test_every_link_between_the_doors_keeps_next(client, door):
    page = unquote(client.get(f"/accounts/{door}/", {"next": "/t/ABC/"}).text)
    assert page.count("?next=") == page.count('?next=/t/ABC/"') >= 2


def test_only_a_post_logs_out():
    client = client_of(account())
    assert client.get("/accounts/logout/").status_code == 405
    assert logged_in_id(client)
    client.post("/accounts/logout/")
    assert not logged_in_id(client)


def test_only_the_right_password_learns_of_a_ban(client):
    ada = account("Ada")
    moderation.ban(ada)
    assert "banned" not in log_in(client, "Ada", "wrong guess").text
    assert "This account is banned" in log_in(client, "ada").text
    assert not logged_in_id(client)
    moderation.unban(ada)
    assert log_in(client, "Ada").status_code == 302


def fail_eight_times(address="127.0.0.1"):
    spellings = ["Ada", "ada", "ADA ", "Ａda"] * 2
    return [log_in(Client(), name, "wrong guess", address).status_code for name in spellings]


def test_guessing_locks_one_name_at_one_address_for_a_while():
    account("Ada"), account("Ben")
    assert fail_eight_times() == [200] * 7 + [429]
    locked = log_in(Client(), "Ada")
    assert (locked.status_code, locked["Retry-After"]) == (429, "300")
    assert "Wait 5 minutes" in locked.text
    assert log_in(Client(), "Ben").status_code == 302
    assert log_in(Client(), "Ada", address="192.0.2.7").status_code == 302
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=5))
    assert log_in(Client(), "Ada").status_code == 302


def test_one_ipv6_home_is_one_address():
    account("Ada")
    fail_eight_times("2001:db8::1")
    assert log_in(Client(), "Ada", address="2001:db8::2").status_code == 429


def test_the_admin_login_shares_the_throttle(client):
    account("Ada", is_staff=True)
    fail_eight_times()
    assert client.post("/admin/login/", {"username": "ada", "password": "x"}).status_code == 429


def test_a_success_clears_the_count():
    account("Ada")
    log_in(Client(), "Ada", "wrong guess")
    log_in(Client(), "ada")
    assert fail_eight_times() == [200] * 7 + [429]
