"""/metrics, on a real server."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import psycopg
import pytest
from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from games.models import Alert, Delivery, Destination, Game, Move, Mover
from games.tables.services.moves import make_move
from games.tables.signals import move_stored
from tests.site.support import Site, Visitor, dealt_game
from tests.site.test_hanging import paused
from tests.support import factories as f
from tests.support.servers import Server, wait_until
from tests.support.sockets import TableSocket, play_on

TOKEN = "s3cret-of-the-scraper"
ON = {"TRASH_METRICS_TOKEN": TOKEN}
BEARER = {"Authorization": f"Bearer {TOKEN}"}
WAITS = "trash_write_lock_wait_seconds"


@pytest.fixture
def watched(transactional_db):
    with Server(**ON, TRASH_LOG_LEVEL="DEBUG") as running:
        yield running
    assert "Traceback" not in running.output()
    assert TOKEN not in running.output()


def scrape(server):
    reply = Visitor(server).get("/metrics", **BEARER)
    assert reply.status == 200
    return [one for family in text_string_to_metric_families(reply.text) for one in family.samples]


def value(server, name, **labels):
    """Added up over any other labels."""
    found = [one for one in scrape(server) if one.name == name]
    return sum(one.value for one in found if labels.items() <= one.labels.items())


def test_without_a_token_it_is_the_sites_404(server):
    visitor = Visitor(server)
    for sent in ("Bearer ", f"Bearer {TOKEN}"):
        reply = visitor.get("/metrics", Authorization=sent)
        assert (reply.status, reply.headers.get_content_type()) == (404, "text/html")


def test_it_needs_the_token_in_its_header_and_nothing_else(site):
    strict = {"TRASH_PUBLIC_URL": "https://trash.example.org", "TRASH_INVITATION_ONLY": "1"}
    with site.server(**ON, **strict) as server:
        visitor = Visitor(server, Host="elsewhere")
        wrong = ["", "Bearer", TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN}x", "Bearer é"]
        for sent in [*wrong, f"Bearer {TOKEN[:-1]}"]:
            reply = visitor.get(f"/metrics?access_token={TOKEN}", Authorization=sent)
            assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, "Bearer"), sent
            assert "trash_" not in reply.text
        reply = visitor.get("/metrics", Authorization=f"bearer {TOKEN}")
        assert "trash_sockets 0" in reply.text
        assert reply.headers["Content-Type"].startswith("text/plain; version=0.0.4")
        assert visitor.request("HEAD", "/metrics", **BEARER).status == 200
        assert visitor.request("POST", "/metrics", **BEARER).status == 405
    assert TOKEN not in server.output()


def test_each_stored_move_counts_once_whoever_made_it(watched):
    ann = f.account()
    by_form = f.playing(ann, f.account())
    visitor = Visitor(watched)
    visitor.cookies.update(f.client_of(ann).cookies)
    for _ in range(2):  # the second is stale
        visitor.post(f"/t/{by_form.code}/move/", {"move": "draw", "version": 0})
    assert by_form.moves.count() == 1

    with TableSocket(watched, f.playing(ann, "easy").code, ann) as socket:
        socket.send(move="no such move", version=str(socket.version))
        play_on([socket])
    assert socket.status == "finished"

    timed = f.playing(f.account(), f.account(), turn_seconds=60)
    Game.objects.filter(pk=timed.pk).update(deadline=timezone.now(), due_at=timezone.now())
    wait_until(lambda: f.fresh(timed).turn == 1)

    stored = dict(Move.objects.values_list("mover").annotate(Count("pk")))
    assert stored.keys() >= {"person", "bot", "clock"}

    def counted():
        return {mover: value(watched, "trash_move_seconds_count", mover=mover) for mover in stored}

    wait_until(lambda: counted() == stored)
    assert value(watched, "trash_move_seconds_sum") > 0


def test_a_move_that_is_rolled_back_is_not_counted(transactional_db):
    heard, game = [], f.playing(f.account(), f.account())

    def hear(mover, **_):
        heard.append(mover)

    move_stored.connect(hear)  # weakly, so for this test alone
    for mover in (Mover.CLOCK, Mover.PERSON):
        game = f.fresh(game)
        seats, state = list(game.seats.all()), game.read_state()
        with transaction.atomic():
            make_move(game, seats, state, f.best_move(state.view), mover, timezone.now())
            transaction.set_rollback(mover == Mover.CLOCK)
    move_stored.disconnect(hear)
    assert heard == [Mover.PERSON]


def test_pages_and_sockets_are_counted_with_no_name_or_code(watched):
    ann, visitor = f.account("Annabel"), Visitor(watched)
    game = f.playing(ann, f.account())
    for path in ("/u/Annabel/", "/u/Zebedee/", f"/t/{game.code}/", "/nowhere-zz/", "/healthz"):
        visitor.get(path)
    visitor.request("BREWZZ", "/rules/")
    with TableSocket(watched, game.code, ann), TableSocket(watched, game.code):
        assert value(watched, "trash_sockets") == 2
    wait_until(lambda: value(watched, "trash_sockets") == 0)
    for route, status in (("profile", "200"), ("profile", "404"), ("none", "404")):
        assert value(watched, "trash_pages_total", route=route, status=status) == 1
    assert value(watched, "trash_page_seconds_count") == 5
    text = visitor.get("/metrics", **BEARER).text
    secrets = ("Annabel", "Zebedee", game.code, "nowhere-zz", "BREWZZ", "127.0.0.1", TOKEN)
    assert [secret for secret in secrets if secret in text] == []


def test_the_outbox_is_counted_as_it_stands(watched):
    seat = f.playing(ann := f.account(), f.account()).seats.first()
    Delivery.objects.create(
        alert=Alert.objects.create(seat=seat, user=ann, revision=seat.game.revision),
        destination=Destination.objects.create(user=ann, service="mail"),
        due_at=timezone.now() + timedelta(hours=1),
    )
    assert value(watched, "trash_outbox_alerts") == 1
    assert value(watched, "trash_outbox_late_seconds") == 0


def assert_a_refused_moves_wait_shows(server, lock):
    """The server gives up on a held lock after 5 seconds, in however many tries."""

    def long_waits():
        found = [one for one in scrape(server) if one.name == f"{WAITS}_bucket"]
        return sum({"+Inf": 1, "1.0": -1}.get(one.labels["le"], 0) * one.value for one in found)

    host, friend = Visitor(server), Visitor(server)
    code = dealt_game(host, friend)
    with host.socket(code) as first, friend.socket(code) as second:
        play_on([first, second], 2)
        first.read_until(lambda: first.version >= second.version)
        second.read_until(lambda: second.version >= first.version)
        mover, before = first if first.moves else second, long_waits()
        lock()
        mover.send(move=mover.moves[0], version=str(mover.version))
        mover.read_to("that move was not made")
        wait_until(lambda: long_waits() > before)
    assert value(server, "trash_move_seconds_count") == 2


def test_a_wait_for_sqlites_lock_is_timed_whole(site):
    with site.server(**ON) as server, closing(sqlite3.connect(site.database, 20)) as other:
        assert_a_refused_moves_wait_shows(server, lambda: other.execute("BEGIN IMMEDIATE"))


def test_on_postgresql_a_wait_is_timed_and_an_outage_loses_only_the_outbox(tmp_path, postgresql):
    url = postgresql.migrated_database()
    with Site(tmp_path, DATABASE_URL=url).server(**ON) as server:
        with psycopg.connect(url) as other:
            lock = "SELECT 1 FROM games_game FOR UPDATE"
            assert_a_refused_moves_wait_shows(server, lambda: other.execute(lock))
        assert value(server, f"{WAITS}_count", statement="lock") > 0
        wait_until(lambda: "trash_outbox_alerts" in {one.name for one in scrape(server)})
        with paused(postgresql):
            names = {one.name for one in scrape(server)}
        assert "trash_sockets" in names
        assert "trash_outbox_alerts" not in names


def test_it_answers_when_the_outbox_cannot_be_read(site):
    with site.server(**ON) as server:
        site.query("DROP TABLE games_delivery")
        names = {one.name for one in scrape(server)}
    assert "trash_sockets" in names
    assert "trash_outbox_alerts" not in names
