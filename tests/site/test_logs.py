import logging

import pytest
from django.db import IntegrityError, OperationalError

from games.clubs.services import membership
from tests.site.support import Visitor
from tests.support import factories
from tests.support.servers import Server, wait_until
from trash_site.logs import SafeFormatter


def line(message, error=None):
    trace = error and (type(error), error, None)
    return SafeFormatter().format(logging.LogRecord("x", logging.ERROR, "", 0, message, (), trace))


@pytest.mark.parametrize("breaker", ["\n", "\r", "\x1b[2J", "\x85", "\u2028", "\ud800"])
def test_a_visitors_text_cannot_start_a_line(breaker):
    text = f"a{breaker}2030-01-01 00:00:00 ERROR forged"
    first, *rest = line(text, ValueError(text)).split("\n")
    assert all(part.isprintable() for part in [first, *rest])
    assert rest
    assert all(part.startswith("  ") for part in rest)


def test_an_outage_takes_one_line():
    assert line("Failed", OperationalError("it is down\nmore")).endswith("it is down)")


def test_a_refused_row_is_not_quoted():
    error = IntegrityError('violates "game_status"\nDETAIL:  Failing row contains (1, SEED).')
    assert "game_status" in line("Failed", error)
    assert "SEED" not in line("Failed", error)


def test_requests_are_logged_without_their_secrets(transactional_db):
    club = membership.create_club(factories.account(), "Family")
    secrets = ["d1fz8q-" + "abc123" * 5, "7:1vYx2a:" + "Qw-_" * 10, club.invitation, "hunter2"]
    paths = [
        f"/accounts/reset/1/{secrets[0]}/",
        f"/t/ABCDEFGH/claim/{secrets[1]}/",
        f"/clubs/join/{secrets[2]}/",
        f"/clubs/join/{secrets[2].lower()}./",
        f"/accounts/login/?next=/{secrets[3]}",
        "/nowhere/%0A2030-01-01%20forged",
    ]
    with Server(TRASH_LOG_LEVEL="debug") as server:
        for path in paths:
            Visitor(server).get(path)
            Visitor(server).request("POST", path)
        wait_until(lambda: "POST /nowhere/" in server.output())
    assert "127.0.0.1 GET /accounts/login/ 200" in server.output()
    assert "\n2030" not in server.output()
    assert [secret for secret in secrets if secret.lower() in server.output().lower()] == []


def test_a_wrong_method_is_logged_once(client, db, caplog):
    assert "<html" in client.get("/accounts/logout/").text
    assert [each.status_code for each in caplog.records if each.name == "django.request"] == [405]
