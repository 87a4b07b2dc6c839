"""Under a made-up language, nothing that a player meets is left in English."""

import json
import re
import sys
from collections import defaultdict
from functools import cache
from urllib.parse import urljoin

import pytest
from django.conf import settings as django_settings
from django.contrib.messages import get_messages
from django.core.cache import cache as limits
from django.db import transaction
from django.template.loader import render_to_string
from django.test import Client, override_settings
from django.utils import translation
from django_htmx.middleware import HtmxDetails
from websockets.sync.client import connect

from games.accounts.models import User
from games.bots.names import BOTS
from games.models import Club, Game, OwnSet, Seat
from games.tables.services.reactions import REACTIONS
from tests.security import school
from tests.security.access import roles_for, rules_for
from tests.security.world import EMAIL, ROLES, World, rows_written
from tests.support import factories as f
from tests.support import scenes
from tests.support.servers import ROOT, Server, wait_until
from tests.words import made_up

SCHOOL_ROLES = ("teacher", "pupil", "playing_pupil")
HTMX = {"HX-Request": "true"}
TYPED_IN_FORMS = ("Sam", "Nia", "Garden Club", "Zed")
HIDDEN_VALUE = re.compile(r'(<input type="hidden"[^>]*?) value="[^"]*"')
# These see all their pages, but try anything else only if their right differs from the other's.
MUCH_LIKE = {
    "banned": "visitor",
    "outsider": "player",
    "moderator": "outsider",
    "superuser": "moderator",
    "neighbour": "parent",
}


@pytest.fixture(scope="module")
def locale(messages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    made_up.write_catalogue(messages, folder)
    languages = [*django_settings.LANGUAGES, (made_up.CODE, "English")]
    with override_settings(LANGUAGES=languages, LOCALE_PATHS=[folder]):
        yield folder
        translation.deactivate()


class Findings:
    def __init__(self):
        self.places = defaultdict(list)
        self.names = {*TYPED_IN_FORMS, *BOTS.values()}
        self.generated, self.pages = set(), set()
        self.has_seen_marks = False

    def learn_names(self):
        self.generated |= {user.display_name for user in User.objects.all() if user.is_guest}
        for model, field in (
            (User, "username"),
            (User, "nickname"),
            (Seat, "nickname"),
            (Club, "name"),
            (OwnSet, "name"),
        ):
            self.names |= set(model.objects.values_list(field, flat=True)) - {"", None}
        self.names |= {card for own in OwnSet.objects.all() for card, _spot in own.read_pairs()}
        for code in Game.objects.values_list("code", flat=True):
            self.names |= {code, f"{code[:4]} {code[4:]}", f"{code[:4]}-{code[4:]}"}

    def add(self, place, offences):
        for offence in dict.fromkeys(offences):
            self.places[offence].append(place)

    def read(self, place, html):
        self.has_seen_marks |= "⟦" in html
        if (page := HIDDEN_VALUE.sub(r"\1", html)) not in self.pages:
            self.pages.add(page)
            self.add(place, made_up.offences(html, self.names))
        self.add(place, [f"a guest's English name: {n}" for n in self.generated if n in html])

    def read_reply(self, place, reply):
        is_page = reply.get("Content-Type", "").startswith("text/html")
        if is_page and not reply.request["PATH_INFO"].startswith("/admin/"):
            self.read(place, reply.text)
        # The test client follows redirects by itself, so their addresses are looked at here.
        followed = [address for address, _status in getattr(reply, "redirect_chain", ())]
        for address in filter(None, [*followed, reply.get("Location")]):
            self.add(place, made_up.offences(f'<a href="{address}">'))

    def assert_none(self):
        lines = [
            f"{offence[:90]!r} at {places[0]}" + f" and {len(places) - 1} more" * (len(places) > 1)
            for offence, places in self.places.items()
        ]
        if lines:
            pytest.fail("\n".join([f"{len(lines)} to mend:", *lines]), pytrace=False)
        assert self.has_seen_marks


@pytest.fixture
def findings(locale):
    yield Findings()
    translation.deactivate()


def speaking(client):
    client.cookies[django_settings.LANGUAGE_COOKIE_NAME] = made_up.CODE
    return client


def best_sender(rule):
    if rule in school.RULES and (not rule.done_by or "teacher" in rule.done_by):
        return "teacher"
    return min(rule.done_by & {*ROLES, *SCHOOL_ROLES}, default="host")


def is_a_repeat(role, rule):
    other = MUCH_LIKE.get(role)
    if other not in roles_for(rule) or role == best_sender(rule) or role in rule.seen_by:
        return False
    return (role in rule.done_by) == (other in rule.done_by) and other not in rule.seen_by


@cache
def only_posts(path):
    """Then a GET is refused in the same words to everyone."""
    return Client().get(path).status_code == 405


def requests_of(world, role):
    """Each route as it is meant to be used, by htmx too, and with its answers left out or wrong."""
    for rule in rules_for(role):
        if rule.route.startswith("admin/") or is_a_repeat(role, rule):
            continue
        path, form = world.path(rule), world.form(rule)
        if "language" in form:
            form["language"] = made_up.CODE
        address = f"{path}?{world.fill(rule.query)}".rstrip("?")
        if rule.words or role == best_sender(rule) or not only_posts(path):
            yield "get", address, (), False
        if role in rule.seen_by:
            yield "get", address, (), True
        if not rule.words:
            yield "post", path, tuple(form.items()), False
        if role == best_sender(rule) and not rule.words:
            yield "post", path, tuple(form.items()), True
            yield "post", path, (), False
            for name in form.keys() - {"language"}:
                yield "post", path, tuple({**form, name: "1"}.items()), False


@pytest.fixture
def asks_if_htmx(monkeypatch):
    """Where nothing asks whether htmx sent a request, the same one by htmx has the same reply."""
    asked, read = [], HtmxDetails.__bool__
    monkeypatch.setattr(HtmxDetails, "__bool__", lambda self: asked.append(self) or read(self))
    return asked


@pytest.mark.parametrize("role", ROLES + SCHOOL_ROLES)
def test_every_route(db, findings, asks_if_htmx, role):
    world, seen, minds_htmx = World.copy(), set(), {}
    findings.learn_names()
    for method, address, form, by_htmx in dict.fromkeys(requests_of(world, role)):
        if by_htmx and not minds_htmx.get((method, address, form), True):
            continue
        limits.clear()
        asks_if_htmx.clear()
        client, headers = speaking(world.client(role)), HTMX if by_htmx else {}
        place = f"{method.upper()} {address}{' (htmx)' * by_htmx}"
        with transaction.atomic():
            before = rows_written()
            replies = [reply := getattr(client, method)(address, dict(form), headers=headers)]
            if "Location" in reply:
                target, has_acted = urljoin(address, reply["Location"]), rows_written() != before
                # Most refusals lead to the same few pages, with the same few messages.
                shows = {
                    (target, by_htmx, *reply.cookies),
                    *map(str, get_messages(reply.wsgi_request)),
                }
                if has_acted or not shows <= seen:
                    replies.append(client.get(target, headers=headers, follow=True))
                if has_acted:
                    findings.learn_names()
                else:
                    seen |= shows
            transaction.set_rollback(True)
        minds_htmx[method, address, form] = bool(asks_if_htmx)
        for reply in replies:
            findings.read_reply(place, reply)
    findings.assert_none()


@pytest.mark.parametrize("stage", [*scenes.PHASES, scenes.every_sort_of_card])
def test_every_phase_of_a_table(db, findings, stage):
    clients = {None: speaking(Client())}
    for name, path, viewers in stage():
        findings.learn_names()
        for viewer in viewers:
            if viewer not in clients:
                clients[viewer] = speaking(f.client_of(viewer))
            reply = clients[viewer].get(path)
            assert reply.status_code == 200, name
            findings.read_reply(name, reply)
        translation.deactivate()
    findings.assert_none()


def test_boards_lists_and_errors(db, findings):
    me, rival = f.account("Ann"), f.account("Bob")
    client = speaking(f.client_of(me))
    empty = ["/leaderboard/", "/lobby/", "/clubs/", "/u/Ann/", "/u/Nia/", "/nowhere/"]
    wrong = ["/join/?code=1", "/t/ACDE3479/", "/clubs/join/?link=1", "/clubs/join/1/"]
    findings.learn_names()
    for path in (*empty, *wrong):
        findings.read_reply(path, client.get(path))
    for _ in range(3):
        f.finished(me, rival, is_rated=True)
    f.finished(me, "sharp")
    f.waiting(rival, "easy", is_public=True, wild="J K JOKER", turn_seconds=180)
    f.playing(rival, f.guest(), is_public=True, turn_seconds=180)
    findings.learn_names()
    boards = set(re.findall(r'href="(/leaderboard/\?[^"]+)"', client.get("/leaderboard/").text))
    assert boards
    for path in (*empty, *sorted(board.replace("&amp;", "&") for board in boards)):
        findings.read_reply(path, client.get(path))
    for headers in ({}, HTMX):
        reply = speaking(Client(enforce_csrf_checks=True)).post("/play/", headers=headers)
        findings.read_reply("no CSRF token", reply)
    for _ in range(30):
        reply = speaking(Client()).post("/accounts/login/", {"username": "Bob", "password": "1"})
    assert reply.status_code == 429
    findings.read_reply("locked out", reply)
    with translation.override(made_up.CODE):
        for page in (ROOT / "templates").glob("[45]*.html"):
            findings.read(page.name, render_to_string(page.name))
    findings.assert_none()


def test_the_reset_mail(transactional_db, findings, settings, mailoutbox):
    settings.TRASH_MAIL_CONFIGURED, settings.TRASH_PUBLIC_URL = True, "http://testserver"
    f.account("Ann", email=EMAIL)
    findings.learn_names()
    client = speaking(Client())
    findings.read_reply("the form", client.get("/accounts/reset/"))
    findings.read_reply("sent", client.post("/accounts/reset/", {"email": EMAIL}, follow=True))
    [mail] = wait_until(lambda: mailoutbox)
    findings.add("mail", made_up.Reader(findings.names).unmarked(f"{mail.subject}\n{mail.body}"))
    findings.assert_none()


def test_what_a_socket_pushes(transactional_db, findings, locale):
    me = f.guest()
    game = f.playing(me, "sharp", edition="bicycle")
    findings.learn_names()
    server = Server(MADE_UP_LOCALE=str(locale), TRASH_PACE="0")
    server.command = (sys.executable, "-m", "tests.words.serve")
    cookies = speaking(f.client_of(me)).cookies
    headers = {"Cookie": "; ".join(f"{name}={each.value}" for name, each in cookies.items())}
    address = f"{server.url.replace('http', 'ws', 1)}/ws/t/{game.code}/"

    def hear(pattern):
        while True:
            findings.read("socket", text := socket.recv(60))
            if found := re.search(pattern, text):
                return found

    with (
        server,
        connect(address, origin=server.url, additional_headers=headers, proxy=None) as socket,
    ):
        hear("table-state")
        for wrong in ("[]", "{}", '{"react": "1"}', '{"move": "discard", "version": "0"}'):
            socket.send(wrong)
            hear('id="notice"')
        socket.send(json.dumps({"react": next(iter(REACTIONS))}))
        hear("reaction")
        while (game := f.fresh(game)).status == "playing":
            view = game.read_state().view
            if view.turn == 0:
                socket.send(json.dumps({"move": f.best_move(view), "version": str(game.version)}))
            while int(hear(r'data-version="(\d+)"')[1]) <= game.version:
                pass
    findings.assert_none()


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>⟦Hello, <b>⟪Ann⟫</b>!⟧ 12 · Trash</p>", []),
        ('<p translate="no"><b>Ann</b><br>K</p><title>Ann</title>', []),
        ("<p>⟦Take ⟪⟦the ace⟧⟫⟧</p>", []),
        ("<p>⟦Take ⟪the ace⟫⟧</p>", ["the ace"]),
        ("<p>⟦Play⟧ now</p>", ["now"]),
        ('<bdi translate="no">Ann</bdi> wins <b>Ann</b>', ["wins", "Ann"]),
        ('<img alt="Fox"><input placeholder="⟦Name⟧">', ["alt: Fox"]),
        ('<meta property="og:title" content="Join">', ["content: Join"]),
        ('<p data-say="⟦Go⟧">', ["translated data-say: ⟦Go⟧"]),
        ('<a href="?by=%E2%9F%A6">', ["translated href: ?by=%E2%9F%A6"]),
    ],
)
def test_the_reader_tells_marked_from_unmarked(html, expected):
    assert made_up.offences(html, ["Ann"]) == expected


def test_marking_leaves_tags_and_their_holes_alone():
    text = '<a href="%(address)s">%(share)s%%</a>'
    assert made_up.marked(text) == '⟦<a href="%(address)s">⟪%(share)s⟫%%</a>⟧'
