"""The lobby's socket: what each reader is sent, when, and at what cost in renders."""

import asyncio
import json
from collections import Counter

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connections
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.live import listener, worker
from games.live.admission import CLOSE_LOGGED_OUT
from games.people.services import guests
from games.site.queries import PASS_COOKIE, pass_from
from games.tables.live import lobby as lobby_live
from games.tables.live.lobby import LobbyFeed, Reader
from games.tables.queries.lobby import Choice
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def reader(user=None, language="en", cookies=None, **choice):
    return Reader(user and f.login(user), cookies or {}, language, Choice(**choice))


def read(*readers, reading=None, checks_everyone=False):
    reading = reading or LobbyFeed()
    if checks_everyone:
        reading.logins_due_at = 0
    reading.read(readers, True)


@pytest.fixture
def renders(monkeypatch):
    """Counts the sections that are rendered with tables in them, or are public."""
    counts, render = Counter(), lobby_live._section

    def counted(name, shown, **context):
        counts[name] += bool(shown)
        return render(name, shown, **context)

    monkeypatch.setattr(lobby_live, "_section", counted)
    return counts


def test_each_reader_has_their_own_tables_filters_and_language():
    ann, grandma = f.account("Ann"), f.guest()
    guests.take_name(grandma, "Grandma")
    private = f.waiting(ann, grandma)
    public = f.waiting(grandma, is_public=True)
    hers, visitors, filtered = reader(ann), reader(language="es"), reader(edition="bicycle")
    read(hers, visitors, filtered)

    assert "Grandma" in hers.sections["own"]
    assert public.code in hers.sections["open"]
    seen = "".join(visitors.sections.values())
    assert (public.code in seen, "Mesas abiertas" in seen) == (True, True)
    assert (private.code in seen, "Grandma" in seen + hers.sections["open"]) == (False, False)
    assert "No open table fits" in filtered.sections["open"]


def test_a_change_is_rendered_once_for_each_view_and_a_move_only_for_its_players(renders):
    ann, bob = f.account(), f.account()
    game = f.playing(ann, f.account(), is_public=True)
    f.playing(bob, "easy")
    readers = [reader(ann), reader(bob), *(reader(language=each) for each in ("en", "fr") * 10)]
    reading = LobbyFeed()

    def rendered():
        renders.clear()
        read(*readers, reading=reading)
        return +renders

    assert rendered() == {"own": 2, "open": 2, "watch": 2}
    assert rendered() == {}
    f.play(game, lambda view: view.held is not None)
    assert rendered() == {}
    f.play(game, lambda view: view.turn == 1)
    assert rendered() == {"own": 1}
    assert "Your turn" not in readers[0].sections["own"]
    f.waiting(f.account(), is_public=True)
    assert rendered() == {"open": 2}


def test_an_idle_reading_costs_the_same_for_any_number_of_readers(django_assert_num_queries):
    people = [f.playing(f.account(), "easy", is_public=True).host for _ in range(3)]
    readers = [reader(one, open=page) for page, one in enumerate(people, 1)]
    reading = LobbyFeed()
    read(*readers, reading=reading)
    with django_assert_num_queries(5):
        read(*readers, reading=reading)


def test_a_crowd_gets_its_own_tables_by_turns(monkeypatch):
    monkeypatch.setattr(lobby_live, "MOST_OWN_AT_ONCE", 1)
    monkeypatch.setattr(lobby_live, "wake", (again := []).append)
    readers, reading = [reader(f.waiting(f.guest()).host) for _ in range(2)], LobbyFeed()
    for served in (1, 2):
        read(*readers, reading=reading)
        assert sum("own" in one.sections for one in readers) == served
        assert again == [reading.key]


def test_an_ended_login_and_a_lapsed_pass_may_not_stay(settings):
    settings.TRASH_INVITATION_ONLY = True
    club = f.club()
    readers = [reader(f.account()), reader(cookies={PASS_COOKIE: pass_from(club)})]
    read(*readers, checks_everyone=True)
    assert [one.may_stay for one in readers] == [True, True]
    Session.objects.all().delete()
    club.delete()
    read(*readers, checks_everyone=True)
    assert [one.may_stay for one in readers] == [False, False]


@pytest.mark.django_db(transaction=True)
def test_a_change_in_this_process_is_sent_without_waiting_for_the_next_reading(monkeypatch):
    monkeypatch.setattr(listener, "EVERY_SECONDS", 3600)
    monkeypatch.setattr(listener, "SOONEST_SECONDS", 0)
    monkeypatch.setattr(listener, "REST_TIMES", 0)
    ann, heard, pushed = f.account(), [], asyncio.Queue()
    game = f.playing(f.account(), ann)
    changes = (
        lambda: f.play(game, lambda view: view.turn == 1),
        lambda: f.waiting(f.account("Bob"), "easy", is_public=True),
        lambda: f.waiting(f.account("Cyd"), ann),
    )

    class Socket:
        member = reader(ann)

        async def send_text(self, text):
            pushed.put_nowait(json.loads(text)["lists"])

    async def listen():
        feed, socket = listener.running.setdefault(lobby_live.LOBBY, LobbyFeed()), Socket()
        feed.add(socket)
        try:
            heard.append(await asyncio.wait_for(pushed.get(), 30))
            for change in changes:
                await worker.clubs.run(change)
                heard.append(await asyncio.wait_for(pushed.get(), 30))
        finally:
            feed.remove(socket)
            await feed.task
            await worker.clubs.run(connections.close_all)

    asyncio.run(listen())
    assert not listener.running
    assert [html.count("<section") for html in heard] == [3, 1, 1, 1]
    assert ("Your turn" in heard[1], "Bob" in heard[2], "Cyd" in heard[3]) == (True,) * 3


def test_the_real_socket_tells_of_another_process_and_is_for_whoever_may_see_the_page(server):
    def lobby(user=None, query="", origin=server.url):
        key = f.client_of(user).session.session_key if user else ""
        return connect(
            f"{server.url.replace('http', 'ws', 1)}/ws/lobby/?{query}",
            origin=origin,
            additional_headers={"Cookie": f"{settings.SESSION_COOKIE_NAME}={key}"},
            proxy=None,
        )

    def read_to(socket, words):
        while words not in socket.recv(30):
            pass

    ann = f.account()
    for refused in ({"user": f.chosen(f.child(ann))}, {"origin": "http://elsewhere.test"}):
        with pytest.raises(InvalidStatus), lobby(**refused):
            pass
    with lobby(ann) as hers, lobby(query=f"edition=%00%ff&open={'9' * 99}&watch=%C2%B2") as odd:
        read_to(odd, "nobody is waiting")
        read_to(hers, "nobody is waiting")
        odd.send("ping")
        assert odd.recv(30) == "{}"
        Session.objects.all().delete()
        public = f.waiting(ann, is_public=True)
        read_to(odd, public.code)
        with pytest.raises(ConnectionClosed) as closed:
            read_to(hers, "Your games")
        assert closed.value.rcvd.code == CLOSE_LOGGED_OUT
