"""A database that neither works nor fails: PostgreSQL paused, and a SQLite file held locked."""

import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager

import psutil
import psycopg
import pytest

from games.tables.services.moves import _why_not_stored
from tests.site.support import Site, Visitor, dealt_game
from tests.support.servers import wait_until
from tests.support.services import PgBouncer
from tests.support.sockets import play_on
from trash_site.database.postgresql import watchdog


def impatient(site, **environment):
    server = site.server(**environment)
    server.command = [sys.executable, "-m", "tests.site.impatient_server"]
    return server


@contextmanager
def paused(postgresql):
    parent = psutil.Process(postgresql.process.pid)
    parent.suspend()
    wait_until(lambda: parent.status() == psutil.STATUS_STOPPED)
    processes = [*parent.children(), parent]
    try:
        for process in processes:
            process.suspend()
        yield
    finally:
        for process in processes:
            process.resume()


@contextmanager
def held(site):
    with closing(sqlite3.connect(site.database, timeout=20)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def table(server):
    host, friend = Visitor(server), Visitor(server)
    code = dealt_game(host, friend)
    with host.socket(code) as one, friend.socket(code) as other:
        play_on([one, other], 4)
        yield code, [one, other]


def try_to_move(sockets):
    newest = max(socket.version for socket in sockets)
    for socket in sockets:
        socket.read_until(lambda s=socket: s.version >= newest)
    mover = next(socket for socket in sockets if socket.moves)
    mover.send(move=mover.moves[0], version=str(mover.version))
    return mover


def assert_all_are_refused(server, visitor, sockets):
    """With more pages than there are threads for them."""
    mover = try_to_move(sockets)
    with ThreadPoolExecutor(15) as pool:
        health = pool.submit(server.health)
        pages = list(pool.map(lambda _: visitor.post("/play/"), range(14)))
    assert {(page.status, "Nothing is lost" in page.text) for page in pages} == {(503, True)}
    assert health.result()[0] == 503
    assert health.result()[1]["database"] is False
    mover.read_to("Your game is safe")


def assert_play_resumes(site, server, code, sockets):
    server.wait_until_healthy()
    stored = len(site.stored_moves(code))  # a move that was on its way may have arrived
    for socket in sockets:
        socket.read_until(lambda s=socket: s.version >= stored)
    play_on(sockets, 4)
    newest = max(socket.version for socket in sockets)
    assert [number for number, _ in site.stored_moves(code)] == list(range(1, newest + 1))
    assert newest >= 8


def visitor_with_a_form(server):
    visitor = Visitor(server)
    visitor.get("/")
    return visitor


def test_a_locked_file_is_refused_and_a_stuck_thread_cannot_delay_a_stop(site):
    with impatient(site, STUCK="1") as server:
        with table(server) as (code, sockets):
            visitor = visitor_with_a_form(server)
            with held(site):
                assert_all_are_refused(server, visitor, sockets)
                assert visitor.get("/leaderboard/").status == 200
            assert_play_resumes(site, server, code, sockets)
        assert server.stop() == 0
    assert "held locked" in server.output()
    assert "Traceback" not in server.output()


def test_behind_pgbouncer_a_site_starts_twice_plays_and_outlasts_a_hang(tmp_path, postgresql):
    direct = postgresql.migrated_database()
    with PgBouncer(postgresql) as pooler:
        site = Site(tmp_path, DATABASE_URL=pooler.url(direct.rpartition("/")[2]))
        with site.server():
            assert site.query("SELECT * FROM pg_locks WHERE locktype = 'advisory'") == []
        with impatient(site) as server, table(server) as (code, sockets):
            with psycopg.connect(direct) as other_program:
                other_program.execute("SELECT 1 FROM games_game FOR UPDATE")
                try_to_move(sockets).read_to("that move was not made")
            visitor = visitor_with_a_form(server)
            with paused(postgresql):
                assert_all_are_refused(server, visitor, sockets)
            assert_play_resumes(site, server, code, sockets)
            assert "answers again" in server.output()
            with paused(postgresql):
                try_to_move(sockets)
                server.process.send_signal(signal.SIGTERM)
                assert server.process.wait(60) == 0
    assert "Traceback" not in server.output()


def test_slow_work_is_left_alone_until_postgresql_stops_answering(postgresql, monkeypatch):
    monkeypatch.setattr(watchdog, "SUSPECT_SECONDS", 0)
    monkeypatch.setattr(watchdog, "LOCK_SECONDS", 0)
    monkeypatch.setattr(watchdog, "ANSWER_SECONDS", 30)
    address = {"conninfo": postgresql.url(), "application_name": "a test"}
    worker = watchdog.WatchedConnection.connect(**address)

    def outcome_of_slow_work(**patience):
        work = pool.submit(worker.execute, "SELECT pg_sleep(0.5)")
        while not wait([work], 0.1).done:
            watchdog.look(address | patience)
        return work.exception()

    with closing(worker), ThreadPoolExecutor(1) as pool:
        assert outcome_of_slow_work() is None
        with paused(postgresql):
            error = outcome_of_slow_work(connect_timeout=2)
    assert "may not have been made" in _why_not_stored(error)
    with pytest.raises(psycopg.OperationalError):
        watchdog.refuse_if_hanging()
    watchdog.look(address)
    watchdog.refuse_if_hanging()
