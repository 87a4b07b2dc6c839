"""The built image, at work. scripts/check_container runs this."""

import os
import re
import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import urlsplit

import psycopg
import pytest
from psycopg import sql

from tests.container.support import MANUAL, Container, composed, image, output_of
from tests.site.support import Visitor, dealt_game, query_file
from tests.support.servers import ROOT
from tests.support.services import PostgreSQL, Redis
from tests.support.sockets import play_on

QUICK = {"TRASH_PACE": "0.02"}
MOVES = "SELECT number, text FROM games_move ORDER BY number"


def play(players, code):
    """Returns the table's version before and after."""
    with players[0].socket(code) as one, players[1].socket(code) as other:
        before = one.version
        play_on([one, other], 10)
        after = max(one.version, other.version)
    assert after >= before + 10
    return before, after


class PostgreSQLWithPassword(PostgreSQL):
    def create(self):
        super().create()
        rules = "host trash all 127.0.0.1/32 scram-sha-256\nhost postgres all 127.0.0.1/32 trust\n"
        (self.folder / "data/pg_hba.conf").write_text(rules)

    def set_up(self, password):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute("CREATE DATABASE trash")
            connection.execute(sql.SQL("ALTER USER trash PASSWORD {}").format(password))


def test_a_game_outlives_its_container_and_moves_to_postgresql(tmp_path):
    volume = tmp_path / "volume"
    with Container(volume, **QUICK) as first:
        first.fill_volume()
        first.start()
        assert "/set-up/" in first.output()
        assert set(first.first_process().uids()) == {1000}
        players = Visitor(first), Visitor(first)
        code = dealt_game(*players)
        _, reached = play(players, code)
        (sheet, *_) = re.findall(r'href="(/static/[^"]+\.css)', players[0].get("/").text)
        assert players[0].get(sheet).status == 200
        assert 'lang="fr"' in Visitor(first).get("/", Accept_Language="fr").text
        first.does("trash-site", "backup", "/data/by-hand.sqlite3")
        assert first.stop() == 0
        assert first.health() == 1
    moves = query_file(volume / "by-hand.sqlite3", MOVES)
    assert len(moves) >= 10

    with Container(volume, TRASH_TIME_ZONE="Europe/London", **QUICK) as second:
        second.start()
        found, reached_next = play(players, code)
        assert found >= reached
        assert second.stop() == 0
    assert query_file(volume / "trash.sqlite3", MOVES)[: len(moves)] == moves

    services = composed(tmp_path, "postgresql")["services"]
    (move,) = re.findall(r"^docker compose run --rm site (.*move_to.*)$", MANUAL, re.MULTILINE)
    with PostgreSQLWithPassword() as postgresql, Redis() as redis:
        postgresql.set_up(services["postgresql"]["environment"]["POSTGRES_PASSWORD"])
        settings = {
            name: value.replace("postgresql:5432", f"127.0.0.1:{postgresql.port}").replace(
                "redis:6379", f"127.0.0.1:{redis.port}"
            )
            for name, value in services["site"]["environment"].items()
            if value
        }
        with Container(volume, **settings, **QUICK) as third:
            third.does(*image()["Entrypoint"], *move.split())
            (volume / "trash.sqlite3").unlink()
            third.start()
            assert play(players, code)[0] >= reached_next
            assert code in third.does("pg_dump", settings["DATABASE_URL"])
            assert third.stop() == 0


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    with Container(tmp_path_factory.mktemp("idle") / "volume") as container:
        container.fill_volume()
        yield container


@pytest.mark.parametrize(("status", "exit_code"), [(200, 0), (503, 1)])
def test_the_health_check_follows_the_sites_answer(idle, status, exit_code):
    class Answer(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status if self.path == "/healthz" else 404)
            self.end_headers()

    with HTTPServer(("127.0.0.1", urlsplit(idle.url).port), Answer) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            assert idle.health() == exit_code
        finally:
            server.shutdown()


def test_its_tools_can_back_up_the_compose_files_postgresql(idle, tmp_path):
    server = composed(tmp_path, "postgresql")["services"]["postgresql"]["image"]
    for tool in ("pg_dump", "pg_restore"):
        client = re.search(r"\d+", idle.does(tool, "--version"))[0]
        assert int(client) >= int(server.rpartition(":")[2])


def test_it_has_the_tested_versions(idle):
    assert idle.does("python", "--version").startswith("Python 3.14.")
    installed = idle.does("python", "-m", "pip", "list", "--format=freeze").splitlines()
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    assert {"Django", "psycopg", "channels_redis"} <= {
        pin.partition("==")[0] for pin in set(pins) & set(installed)
    }


@pytest.mark.parametrize("name", ["", "trash.sqlite3"])
def test_someone_elses_data_is_refused_with_the_cure(idle, name):
    (idle.volume / name).touch()
    os.chown(idle.volume / name, 1234, 1234)
    try:
        result = idle.exec(*image()["Entrypoint"], "migrate")
    finally:
        os.chown(idle.volume / name, 1000, 1000)
    assert result.returncode == 1
    assert "sudo chown -R 1000:1000" in result.stderr


def test_nothing_private_is_sent_to_the_builder(tmp_path):
    context, copy = tmp_path / "context", tmp_path / "copy"
    private = [".env", ".git/config", ".venv/bin/python", "data/secret", "trash.sqlite3"]
    for name in [*private, "games/__pycache__/apps.pyc", "games/apps.py"]:
        (context / name).parent.mkdir(parents=True, exist_ok=True)
        (context / name).touch()
    shutil.copy(ROOT / ".dockerignore", context)
    (context / "Dockerfile").write_text("FROM scratch\nCOPY . /\n")
    output_of("buildah", "build", f"--output={copy}", context)
    assert [path for path in copy.rglob("*") if path.is_file()] == [copy / "games/apps.py"]
