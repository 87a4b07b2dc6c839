"""What each release stored opens whole in this one, through the real command. Never edit it."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller

from games import rules
from tests.alerts.stand_ins import Mailbox
from tests.site.support import Site, Visitor
from tests.support.ports import free_port
from tests.support.servers import wait_until
from tests.support.sockets import TableSocket, play_on

RELEASES = sorted(Path(__file__).parent.glob("release-*"))


def page(visitor, path):
    reply = visitor.get(quote(path))
    assert reply.status == 200, path
    return reply.text


def holder_of(session, server):
    visitor = Visitor(server)
    if session:
        visitor.cookies["sessionid"] = session
    return visitor


def holds(now, then):
    """A later release may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture
def mail_server():
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=30)
    controller.start()
    yield controller
    controller.stop()


def test_every_release_is_there():
    assert [release.name for release in RELEASES[:3]] == ["release-1", "release-2", "release-3"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_stored_site_opens_and_plays_on(release, tmp_path, mail_server):
    facts = json.loads((release / "facts.json").read_text())
    with closing(sqlite3.connect(tmp_path / "trash.sqlite3")) as database:
        database.executescript((release / "site.sql").read_text("utf-8"))
    (tmp_path / "secret").write_text(facts["secret"])
    site = Site(
        tmp_path,
        TRASH_EMAIL_URL=f"smtp://127.0.0.1:{mail_server.port}",
        TRASH_EMAIL_FROM="trash@example.org",
    )
    server = site.server()
    server.command = (sys.executable, "manage.py")  # with the real password hasher
    with server:
        if "later" in facts:
            check_what_came_later(facts["later"], site, server, mail_server.handler.mails)
        ann = Visitor(server)
        login = {"username": facts["accounts"][0], "password": facts["password"]}
        assert ann.post("/accounts/login/", login).status == 302
        club = page(ann, f"/clubs/{facts['club']['id']}/")
        assert facts["club"]["name"] in club
        for name in facts["accounts"]:
            assert name in club
            assert name in page(Visitor(server), "/leaderboard/")

        profile = page(ann, f"/u/{facts['accounts'][1]}/")
        assert any(code in profile for code in facts["finished"])
        for code, record in facts["finished"].items():
            assert record.items() <= json.loads(page(ann, f"/t/{code}/record.json")).items()
            assert "No card was changed" in page(ann, f"/t/{code}/fair/")

        ann.act(facts["waiting"], "start")
        started = page(ann, f"/t/{facts['waiting']}/")
        assert 'data-status="playing"' in started
        assert "Mia" in started

        # Old games give friends and Play again, and a name typed before 3.0 stays at its table.
        home = page(ann, "/")
        assert f"Challenge {facts['accounts'][1]}" in home
        assert "Play again" in home
        assert facts["waiting"] in home
        assert ("Mia" in home) == (release.name not in ("release-1", "release-2"))

        code, before = facts["running"]["code"], facts["running"]["record"]
        sockets = [TableSocket(server, code, session_key=key) for key in facts["sessions"]]
        assert sockets[0].version == len(before["moves"])
        assert tuple(sockets[0].moves) == rules.legal_moves(rules.check_record(before))
        play_on(sockets)
        after = json.loads(page(ann, f"/t/{code}/record.json"))
        assert after["moves"][: len(before["moves"])] == before["moves"]
        assert rules.check_record(after).view.winner is not None
    assert "Traceback" not in server.output()


def check_what_came_later(facts, site, server, mails):
    """Households, classes, cups, alerts, puzzles, the ladder and prizes: see later.py."""
    for session, download in facts["downloads"].items():
        assert holds(json.loads(page(holder_of(session, server), "/accounts/data.json")), download)
    for session, address, words in facts["pages"]:
        visitor = holder_of(session, server)
        reply = visitor.get(address)
        if reply.status == 302:  # as a card's link does
            reply = visitor.get(reply.headers["Location"])
        assert [each for each in words if each not in reply.text] == [], address

    alert = wait_until(lambda: mails)[0]
    assert alert["To"] == facts["alert"]["to"]
    assert facts["alert"]["about"] in alert.get_content()

    cup = facts["cup"]
    sockets = [TableSocket(server, cup["code"], session_key=key) for key in cup["sessions"]]
    assert sockets[0].version == len(cup["record"]["moves"])
    play_on(sockets)
    rounds = "SELECT id FROM games_round WHERE cup_id = ?"
    wait_until(lambda: len(site.query(rounds, cup["id"])) == 2)
