"""Codes and links as they come out of a chat, and guesses at them."""

from itertools import islice, product
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from games.clubs.services import membership
from games.models import Game, Seat
from games.tables.services.dealing import deal_new_tables
from games.tools import limits
from games.tools.codes import ALPHABET
from tests.support import factories as f

pytestmark = pytest.mark.django_db
CODE = "9YKDXYER"
WRAPPINGS = [
    *("Code: {}", "*{}*", "_{}_", "`{}`.", "“{}”", "({})", "<{}>", "{} 🎉", "\u200e{}\u200b"),
    *(
        "Hey! The card game we played is at {}, they say",
        "コードは{}です",
        "{}\nSent from my phone",
    ),
]


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr("games.tools.limits.time.time", lambda: 1e9)
    Game.objects.filter(pk=f.waiting(f.account()).pk).update(code=CODE)
    return Game.objects.get()


@pytest.fixture
def most(settings):
    """The limits on wrong codes, at a size that is quick to reach."""
    settings.TRASH_LIMIT_SCALE = 0.1
    return SimpleNamespace(
        network=limits.scaled(limits.WRONG_CODES.most),
        browser=limits.scaled(limits.OWN_WRONG_CODES.most),
    )


def guesses(count):
    return [f"/t/AAAA{''.join(end)}/" for end in islice(product(ALPHABET, repeat=4), count)]


@pytest.mark.parametrize(
    "written",
    [
        *(CODE, "9ykd-xyer", "9YKD XYER", "9YKD – XYER", "9YKD\u00adXYER", "９ＹＫＤＸＹＥＲ"),
        *(f"https://x.example/t/{CODE}/", f"x.example/t/{CODE}"),
        f"https://l.example/?u=https%3A%2F%2Fx.example%2Ft%2F{CODE}%2F&h=AT3W",
    ],
)
def test_a_code_is_found_in_whatever_is_put_round_it(client, game, written):
    for wrapping in WRAPPINGS:
        reply = client.get("/join/", {"code": wrapping.format(written)})
        assert reply.get("Location") == f"/t/{CODE}/", wrapping


def test_a_clubs_link_is_found_likewise(client):
    path = f"/clubs/join/{membership.create_club(f.account(), 'Cats').invitation}/"
    for wrapping, written in product(WRAPPINGS, (f"https://x.example{path}", path[12:-1].lower())):
        assert client.get("/clubs/join/", {"link": wrapping.format(written)}).url == path


@pytest.mark.parametrize("tail", [").", ",", "*", "_", "%20come%20on", "%E2%80%8B", "%22%3E", "!/"])
def test_a_link_opens_with_whatever_a_chat_app_took_for_its_end(client, game, tail):
    club = f"/clubs/join/{membership.create_club(f.account(), 'Cats').invitation}/"
    for path in (f"/t/{CODE}/", f"/t/{CODE}", f"/t/{CODE}/fair/", club, club[:-1], "/rules/"):
        assert client.get(path + tail, follow=True).status_code == 200, path
    assert client.get(f"/t/{CODE}/fair).").url == f"/t/{CODE}/fair/"
    assert client.get(f"/t/{CODE}//").url == f"/t/{CODE}/"
    assert client.get(f"/t/{CODE}/nonsense/").status_code == 404


def test_a_stale_tab_and_plain_nonsense_lock_nobody_out(client, game, most):
    for number in range(most.network + 1):
        assert client.get("/t/AAAAAAAA/state/").status_code == 404
        assert client.get("/join/", {"code": f"oops {number}"}).status_code == 404
    assert client.get(f"/t/{CODE}/").status_code == 200


def test_a_careless_pupil_locks_out_only_themselves(client, game, most):
    answers = [client.get(path).status_code for path in guesses(most.network + 1)]
    assert answers.count(404) == most.browser
    assert client.get(f"/t/{CODE}/").status_code == answers[-1] == 429
    assert Client().get(f"/t/{CODE}/").status_code == 200


def test_a_guesser_who_drops_cookies_is_cut_off_without_troubling_anyone_seated(game, most):
    answers = [Client().get(path).status_code for path in guesses(most.network + 1)]
    assert answers.count(404) == most.network
    assert Client().get(f"/t/{CODE}/").status_code == answers[-1] == 429
    assert f.client_of(game.host).get(f"/t/{CODE}/").status_code == 200
    assert Client().get(f"/t/{CODE}/", REMOTE_ADDR="127.0.0.2").status_code == 200


def test_a_buttons_address_opened_as_a_page_shows_the_way_back(client, game):
    assert client.get("/clubs/new/").url == "/clubs/"
    reply = client.get(f"/t/{CODE}/join/")
    assert (reply.status_code, f'href="/t/{CODE}/"' in reply.text) == (405, True)


@pytest.mark.parametrize("cookie", [r'"aaaaaaaa\000"', r'"aaaaaaaa\377"'])
def test_a_session_cookie_that_no_database_could_hold_is_a_visitors(client, cookie):
    assert client.get("/", HTTP_COOKIE=f"sessionid={cookie}").status_code == 200


@pytest.mark.parametrize("is_dealt_at_once", [False, True])
def test_a_new_table_that_draws_a_code_in_use_draws_again(game, is_dealt_at_once):
    unlucky = Game(code=CODE)
    if is_dealt_at_once:
        seats = [Seat(game=unlucky, index=index, user=f.guest()) for index in range(2)]
        deal_new_tables([(unlucky, seats)], timezone.now())
    else:
        unlucky.save()
    assert Game.objects.get(code=CODE) == game
    assert Game.objects.get(code=unlucky.code) == unlucky
