"""Writes fail for real here, under the kernel's limit on a file's size or SQLite's on its pages."""

import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest
from django.db import connection

from games.models import Game, Move
from tests.site.support import Visitor, dealt_game
from tests.support import factories
from tests.support.sockets import play_on


@contextmanager
def full_disk(server):
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="sets a limit as Linux does")
def test_a_full_disk_refuses_clearly_and_corrupts_nothing(site):
    with site.server() as server:
        host, friend = Visitor(server), Visitor(server)
        code = dealt_game(host, friend)
        with host.socket(code) as one, friend.socket(code) as other:
            play_on([one, other], 5)
            for socket in (one, other):
                socket.read_until(lambda s=socket: s.version == 5)
            mover, person = (one, host) if one.moves else (other, friend)
            move = {"move": mover.moves[0], "version": "5"}
            with full_disk(server):
                mover.send(**move)
                mover.read_to("that move was not made")
                by_form = person.post(f"/t/{code}/move/", move, HX_Request="true")
                assert by_form.status == 503
                assert "that move was not made" in by_form.text
                page = Visitor(server).post("/play/")
                assert page.status == 503
                assert "its disk is full" in page.text
                assert host.get("/leaderboard/").status == 200
                assert len(site.stored_moves(code)) == 5
                status, parts = server.health()
                assert (status, parts["database"]) == (503, False)
            assert server.health()[0] == 200
            play_on([one, other], 5)
        assert len(site.stored_moves(code)) == 10
    with closing(sqlite3.connect(site.database)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="uses SQLite's limit on pages")
def test_a_database_with_no_room_says_that_the_disk_is_full(transactional_db):
    people = [factories.guest(), factories.guest()]
    clients = [factories.client_of(person) for person in people]
    game = factories.playing(*people, length="match")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # which means as many as it has
    try:
        while True:
            move = {"move": factories.best_move(game.read_state().view), "version": game.version}
            reply = clients[game.turn].post(f"/t/{game.code}/move/", move, HTTP_HX_REQUEST="true")
            if reply.status_code >= 400:
                break
            game = factories.fresh(game)
    finally:
        connection.close()
    assert reply.status_code == 503
    assert "disk is full" in reply.text
    assert Game.objects.get().version == Move.objects.count() == game.version
