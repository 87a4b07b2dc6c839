"""An account is deleted while anything else happens: every answer is clean, on both databases."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest

from tests.site.support import Site, Visitor
from tests.support.factories import PASSWORD

ROUNDS = 12


@pytest.fixture(params=["sqlite", "postgresql"])
def servers(request, tmp_path):
    environment = {"TRASH_LIMIT_SCALE": "100"}
    if request.param == "postgresql":
        environment["DATABASE_URL"] = request.getfixturevalue("postgresql").migrated_database()
    site = Site(tmp_path, **environment).migrated()
    with ExitStack() as stack:
        running = [stack.enter_context(site.server()) for _ in range(2)]
        yield running
    logs = "".join(server.output() for server in running)
    assert "Traceback" not in logs, logs
    assert "deadlock" not in logs, logs


def signed_up(server, name):
    person = Visitor(server)
    assert person.post("/accounts/signup/", {"username": name, "password": PASSWORD}).status == 302
    return person


def dealt(host, friend):
    code = host.open_table()
    friend.act(code, "join")
    host.act(code, "start")
    return code


def another_tab(person, server):
    tab = Visitor(server)
    tab.cookies.update(person.cookies)
    return tab


def test_deletion_races_with_everything(servers):
    for number in range(ROUNDS):
        leaver, friend = (
            signed_up(servers[0], f"Ann{number}"),
            signed_up(servers[1], f"Bob{number}"),
        )
        done, running = dealt(leaver, friend), dealt(friend, leaver)
        friend.act(done, "resign", confirmed=1)
        club = leaver.post("/clubs/new/", {"name": "Cats"}).headers["Location"]
        friend.post(re.search(r"/clubs/join/\w+/", leaver.get(club).text)[0])
        others = [
            (friend, "post", f"/t/{done}/rematch/", {}),
            (friend, "post", f"{club}play/", {}),
            (friend, "post", f"/t/{running}/resign/", {"confirmed": 1}),
            (friend, "post", f"/u/Ann{number}/report/", {"reason": "rude"}),
            (friend, "get", club),
            (leaver, "get", f"/t/{running}/state/"),
            (leaver, "post", "/play/", {}),
            (leaver, "post", "/quick/", {}),
            (leaver, "post", f"/t/{done}/rematch/", {}),
            (leaver, "post", "/accounts/settings/avatar/", {"avatar": "owl"}),
            (leaver, "post", "/accounts/delete/", {"current_password": PASSWORD}),
        ]
        jobs = [others[-1], others[0], *(others[1:] * 2)[number % 10 :][:4]]
        line = Barrier(len(jobs))

        def send(at, job, line=line):
            person, method, *request = job
            tab = another_tab(person, servers[at % 2])
            line.wait(30)
            return getattr(tab, method)(*request).status, request[0]

        with ThreadPoolExecutor(len(jobs)) as pool:
            answers = list(pool.map(send, range(len(jobs)), jobs))
        assert [answer for answer in answers if answer[0] >= 500] == []
        assert friend.get(f"/u/Ann{number}/").status == 404
        assert "Former player" in friend.get(f"/t/{done}/").text
