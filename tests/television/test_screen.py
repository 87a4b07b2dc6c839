"""A big screen sees what whoever put the table on it could, as a watcher, and for no longer."""

import json
import re
from contextlib import contextmanager, suppress
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.clubs.services import membership
from games.models import Game, Showing
from games.rounds.services import family_cups, leading
from games.rounds.services.cups import advance_cups
from games.tables.services import rematches
from games.television import services
from games.television.queries import COOKIE, RESULT_STAYS
from games.tools.limits import are_neighbours
from tests.people.helpers import sign_up
from tests.support import factories as f
from tests.support.sockets import TableSocket

pytestmark = pytest.mark.django_db


def code_for(game, phone):
    page = phone.post(f"/t/{game.code}/tv/", follow=True)
    return re.search(r'id="tv-code"[^>]*>([^<]+)', page.text)[1]


def screen_for(game, phone):
    screen = Client()
    assert screen.post("/tv/", {"code": code_for(game, phone)}).status_code == 302
    return screen


def table_on(screen):
    found = re.search(r'data-code="(\w+)"', screen.get("/tv/").text)
    return found and found[1]


@contextmanager
def socket_of(screen, server):
    cookie = {"Cookie": f"{COOKIE}={screen.cookies[COOKIE].value}"}
    address = f"{server.url.replace('http', 'ws', 1)}/ws/tv/"
    with connect(address, origin=server.url, additional_headers=cookie, proxy=None) as socket:
        yield socket


def heard_until_closed(socket):
    heard = []
    with suppress(ConnectionClosed):
        while True:
            heard.append(socket.recv(30))
    return "".join(heard)


def test_it_shows_a_childs_game_with_no_seat_secret_or_login():
    mia = f.child(mum := f.account())
    game = f.playing(mia, f.relative(mum))
    screen = screen_for(game, f.client_of(mum))
    page = screen.get("/tv/").text
    assert "Mia" in page
    assert 'name="move"' not in page
    assert game.read_state().seed not in page
    assert game.seats.count() == 2
    assert screen.get(game.get_absolute_url()).status_code == 403
    assert f.client_of(f.account()).post(f"/t/{game.code}/tv/").status_code == 403


@pytest.mark.parametrize("typed", ["{}{}", " {} {} ", "{}-{}"])
def test_a_code_works_once_however_it_is_spaced(typed):
    game = f.waiting(host := f.account())
    code = typed.format(*code_for(game, f.client_of(host)).split())
    assert [Client().post("/tv/", {"code": code}).status_code for _ in range(2)] == [302, 422]


def test_a_code_is_short_lived_and_cannot_be_guessed_at():
    game = f.waiting(host := f.account())
    code = code_for(game, f.client_of(host))
    assert Showing.objects.get().expires_at <= timezone.now() + timedelta(minutes=10)
    right = Showing.objects.get().code
    for guess in range(1, 11):
        assert (
            Client().post("/tv/", {"code": f"{(int(right) + guess) % 10**6:06}"}).status_code == 422
        )
    assert Client().post("/tv/", {"code": code}).status_code == 429
    Showing.objects.update(expires_at=timezone.now())
    assert Client().post("/tv/", {"code": code}, REMOTE_ADDR="192.0.2.1").status_code == 422
    services.clear_away(timezone.now())
    assert not Showing.objects.exists()


@pytest.mark.parametrize("end", ["stopped", "logged out", "left the club", "next day"])
def test_it_ends_with_the_right_to_see(end):
    club = f.club(owner := f.account())
    member = f.member(club)
    game, phone = membership.open_club_table(club.pk, owner), f.client_of(member)
    screen = screen_for(game, phone)
    assert table_on(screen) == game.code
    if end == "stopped":
        phone.post(f"/t/{game.code}/tv/", {"stop": ""})
    elif end == "logged out":
        phone.post("/accounts/logout/")
    elif end == "left the club":
        membership.leave_club(club.pk, member)
    else:
        Showing.objects.update(expires_at=timezone.now())
    assert table_on(screen) is None
    assert screen.get("/tv/state/")["HX-Refresh"] == "true"


def test_a_teacher_uses_the_projectors_own_browser_and_changes_tables():
    club = f.club(teacher := f.account())
    for _ in range(4):
        f.pupil(club, is_here=True)
    first, second = leading.start_round(club.pk, teacher).tables.all()
    laptop = f.client_of(teacher)
    laptop.post(f"/t/{first.code}/tv/", {"here": ""})
    assert table_on(laptop) == first.code
    laptop.post(f"/t/{second.code}/tv/")
    assert table_on(laptop) == second.code


def test_it_follows_a_rematch_only_where_its_person_could():
    host, mum = f.account(), f.account()
    game = f.finished(host, f.child(mum))
    watcher = screen_for(game, Client())
    players = screen_for(game, f.client_of(host))
    following = rematches.rematch(game.code, host)
    assert (table_on(players), table_on(watcher)) == (following, game.code)


def test_its_socket_gets_every_move_and_makes_none(server):
    host, other = f.account(), f.account()
    game, phone = f.playing(host, other), f.client_of(host)
    with (
        socket_of(screen_for(game, phone), server) as tv,
        TableSocket(server, game.code, host) as own,
    ):
        assert "tv-table" in tv.recv(30)
        tv.send(json.dumps({"move": "draw", "version": "0"}))
        tv.send(json.dumps({"sounding": True}))
        own.read_to("<!--sounds-nearby-->")
        assert f.fresh(game).version == 0
        own.move()
        phone.post(f"/t/{game.code}/tv/", {"stop": ""})
        heard = heard_until_closed(tv)
    assert 'data-version="1"' in heard
    assert 'name="move"' not in heard


def test_its_socket_hears_nothing_after_the_right_has_gone(server):
    club = f.club(owner := f.account())
    member, other = f.member(club), f.member(club)
    game = membership.open_club_table(club.pk, owner)
    with socket_of(screen_for(game, f.client_of(member)), server) as tv:
        tv.recv(30)
        membership.leave_club(club.pk, member)
        f.client_of(other).post(f"/t/{game.code}/join/")
        assert other.username not in heard_until_closed(tv)


def test_only_phones_in_the_same_home_go_quiet():
    assert are_neighbours("192.168.1.20", "192.168.1.31")
    assert are_neighbours("81.2.69.160", "81.2.69.160")
    assert not are_neighbours("81.2.69.160", "81.2.69.161")
    assert not are_neighbours("192.168.1.20", "2a00:1450::/64")
    assert not are_neighbours("unknown", "unknown")


def test_it_stays_on_when_its_guest_signs_up():
    game = f.waiting(guest := f.guest())
    screen = screen_for(game, phone := f.client_of(guest))
    sign_up(phone)
    assert table_on(screen) == game.code


def test_it_follows_its_person_through_a_cup_once_the_result_has_been_seen(server):
    mum = f.account()
    for name in ("Nan", "Opa", "Oma"):
        f.relative(mum, name)
    family_cups.start(mum, None)
    screen = screen_for(first := Game.objects.get(seats__user=mum), f.client_of(mum))
    for game in list(Game.objects.all()):
        f.play(game, now=timezone.now() + timedelta(hours=1))
    advance_cups(timezone.now())
    with socket_of(screen, server) as tv:
        assert first.code in tv.recv(30)
        Game.objects.filter(pk=first.pk).update(finished_at=timezone.now() - RESULT_STAYS)
        heard_until_closed(tv)
    assert table_on(screen) == Game.objects.get(seats__user=mum, round__number=2).code
