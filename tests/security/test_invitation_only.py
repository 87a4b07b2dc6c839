"""TRASH_INVITATION_ONLY: every route and socket as a stranger, and every way in and out."""

import re
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import include, path, resolve, reverse
from django.utils import timezone
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.accounts.models import User
from games.clubs.services import membership
from games.live import routing
from games.models import Game
from games.people.services import accounts, moderation
from games.site import queries as site_queries
from games.tables.services import absence, hosting
from games.television.queries import COOKIE as SCREEN_COOKIE
from games.tools import limits
from games.tools.codes import new_code, spaced
from tests.security.access import RULES
from tests.security.world import CHILDS_NAME, PUPILS_NAME, TYPED_NAME
from tests.support import factories as f
from tests.support.forms import without_tokens
from tests.support.servers import Server
from tests.support.sockets import TableSocket, play_on

TURNED_AWAY = "This is a private site"
NEW_ACCOUNT = {"username": "Uncle Bo", "password": "a new long phrase"}
# Each is open because its address holds a secret. Spelt out, so that one more is a choice.
SECRET_IN_ADDRESS = re.compile(r"<(str|slug):(code|token|invitation)>|<token>")
OPEN = {
    *("rules/", "privacy/", "language/", "manifest.webmanifest", "service-worker.js"),
    *("accounts/login/", "accounts/logout/", "accounts/reset/", "accounts/reset/sent/"),
    *("admin/", "admin/login/", "admin/site/", "in/", "next-player/"),
    *("theme/", "card/", "grown-ups/", "who/"),
    *("grown-ups/forgotten/", "grown-ups/forgotten/mail/", "accounts/back/", "accounts/back/mail/"),
    *("tv/", "tv/state/", "station/", "station/next/", "station/about/"),
}

urlpatterns = [
    path("new/", lambda request: HttpResponse("Hana")),
    path("", include("trash_site.urls")),
]


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.TRASH_INVITATION_ONLY = True


@pytest.fixture
def table(db):
    return f.waiting(f.account("Hana"))


def is_in(client):
    reply = client.get("/leaderboard/")
    assert reply.status_code == (403 if TURNED_AWAY in reply.text else 200)
    return reply.status_code == 200


def with_wrong_secret(world, rule):
    """Well formed, and as long as the right one."""
    address = world.path(rule)
    if not SECRET_IN_ADDRESS.search(rule.route):
        return address
    given = resolve(address).kwargs
    secret = given.get("code") or given.get("invitation") or given["token"]
    return address.replace(secret, ("D" if secret[0] == "C" else "C") + secret[1:].lower())


def test_a_stranger_sees_no_name_and_changes_nothing_on_any_route(world):
    accounts = User.objects.filter(is_guest=False).values_list("username", flat=True)
    names = [*accounts, world.grandma.guest_name, TYPED_NAME, CHILDS_NAME, PUPILS_NAME]
    names += [world.club.name, world.classroom.name, *Game.objects.values_list("code", flat=True)]
    any_name = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, names))})(?![\w-])")
    wrong = []
    for rule in {rule.route: rule for rule in RULES}.values():
        address, form = with_wrong_secret(world, rule), world.form(rule)
        client = world.client("visitor")
        for send in (client.get, client.post):
            outcome = world.attempt(send, address, form)
            shown = outcome.shown.replace(address, "").replace(quote(address), "")
            is_closed = rule.route not in OPEN and not SECRET_IN_ADDRESS.search(rule.route)
            if is_closed and TURNED_AWAY not in shown:
                wrong.append(f"{address} is open")
            if found := set(any_name.findall(shown)) - set(form.values()):
                wrong.append(f"{address} shows {found}")
            if outcome.changes and rule.route not in ("accounts/login/", "admin/login/"):
                wrong.append(f"{address} changes {outcome.changes}")
            if site_queries.PASS_COOKIE in outcome.response.cookies:
                wrong.append(f"{address} gives a pass")
    assert not wrong, "\n".join(wrong)


def test_a_personal_link_works_and_invites_nobody_else(world):
    for address, words in [
        (reverse("door", args=[world.open_class.door_code]), world.open_class.name),
        (reverse("card", args=[world.pupils_card]), PUPILS_NAME),
        (reverse("use-device-code", args=[world.device_code]), "Leo"),
        (moderation.reset_link_path(world.stranger), "Stan"),
        (reverse("alerts-confirm", args=[world.confirm_link]), "p@example.org"),
    ]:
        client = Client()
        pasted = client.get("/join/", {"code": f"Here: http://testserver{address}."}, follow=True)
        assert words in pasted.text, address
        assert not is_in(client)
    assert (
        world.open_class.name
        in Client().get("/join/", {"code": world.open_class.door_code.lower()}, follow=True).text
    )
    game = f.playing(world.host, gran := f.guest())
    seat_link = absence.seat_link_token(game.code, world.host, game.seats.get(user=gran).pk)
    for address in (
        reverse("card", args=[world.pupils_card]),
        reverse("use-device-code", args=[world.device_code]),
        reverse("table:claim", args=[game.code, seat_link]),
    ):
        assert Client().post(address, follow=True).wsgi_request.user.is_guest
    client = Client()
    client.post(moderation.reset_link_path(world.stranger), NEW_ACCOUNT)
    assert is_in(client)


@pytest.mark.urls(__name__)
def test_a_new_route_is_closed(db):
    assert Client().get("/new/").status_code == 403
    assert f.client_of(f.guest()).get("/new/").text == "Hana"


def test_the_strangers_page_is_in_their_language_and_leads_back_after_a_login(table):
    client = Client()
    assert client.get("/").status_code == 200
    page = client.get("/u/Hana/", headers={"Accept-Language": "fr"})
    assert 'lang="fr"' in page.text
    assert page["X-Robots-Tag"] == "noindex"
    links = set(re.findall(r'<a [^>]*href="(/[^"#]*)', page.text)) - {"/"}
    assert all(client.get(link).status_code == 200 for link in links)
    assert "/accounts/login/?next=/u/Hana/" in links
    login = {"username": "Hana", "password": f.PASSWORD, "next": "/u/Hana/"}
    assert "Playing since" in client.post("/accounts/login/", login, follow=True).text


def test_a_name_that_is_taken_looks_like_one_that_is_not(table):
    assert Client().get("/u/Hana/").status_code == Client().get("/u/Nobody/").status_code == 403


def test_an_open_page_reloads_when_its_reader_is_no_longer_in(db):
    assert Client().get("/lobby/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_someone_invited_signs_up_first_then_sits_down_and_logs_out(table):
    client, address = Client(), table.get_absolute_url()
    assert "Hana" in client.get(address).text
    assert is_in(client)
    assert client.post("/accounts/signup/", NEW_ACCOUNT).status_code == 302
    client.post(f"{address}join/")
    assert table.seats.filter(user__username="Uncle Bo").exists()
    client.post("/accounts/logout/")
    assert client.get(f"{address}state/").status_code == 200  # from a tab that is still open
    assert not is_in(client)


def test_the_sign_up_page_works_in_another_browser(table):
    assert Client().get("/accounts/signup/", {"next": "/t/ACDE3479/"}).status_code == 404
    client = Client()
    assert client.get("/accounts/signup/", {"next": table.get_absolute_url()}).status_code == 200
    assert is_in(client)


def test_a_guest_who_sat_down_is_in_without_a_pass(table):
    client = Client()
    client.post(f"{table.get_absolute_url()}join/")
    hosting.close(table.code, table.host)
    assert site_queries.PASS_COOKIE not in client.cookies
    assert is_in(client)
    moderation.ban(User.objects.get(is_guest=True))
    assert not is_in(client)


def test_a_banned_persons_browser_gets_no_pass_from_any_link(table):
    client = f.client_of(rude := f.guest())
    moderation.ban(rude)
    address = f.waiting(table.host).get_absolute_url()
    for _session_is_there in (True, False):
        assert "An admin has banned you" in client.get(address).text
        assert client.post(f"{address}join/").status_code == 403
        assert client.post("/accounts/signup/", NEW_ACCOUNT | {"next": address}).status_code == 403
        assert not is_in(client)
        client.post("/accounts/logout/")


def test_no_link_that_a_banned_person_knows_invites_in_any_browser(table):
    hana, rude = table.host, f.account()
    club = f.club(hana)
    membership.join_club(club, rude)
    tables = [
        f.finished(hana, rude),
        f.waiting(hana, rude),
        f.waiting(hana, is_public=True),
        membership.open_club_table(club.pk, hana),
    ]
    links = [game.get_absolute_url() for game in tables]
    links.append(reverse("club-invitation", args=[club.invitation]))
    early = Client()
    early.get(links[0])
    moderation.ban(rude)
    assert not is_in(early)
    for _is_deleted in (False, True):
        for link in links:
            client = Client()
            assert "Hana" not in without_tokens(client.get(link).text)
            client.post(f"{link}join/")
            client.post("/accounts/signup/", NEW_ACCOUNT | {"next": link})
            assert not is_in(client)
        accounts.delete_account(rude)
    early.get(table.get_absolute_url())
    assert is_in(early)


def test_the_box_takes_a_code_or_a_link(table):
    club = f.club(table.host)
    for typed in (
        spaced(table.code).lower(),
        f"Join us: https://x.example/clubs/join/{club.invitation}/",
    ):
        client = Client()
        client.get("/join/", {"code": typed}, follow=True)
        assert is_in(client)
    for typed in ("ACDE3479", "A" * 20, "\0", "http://x.example//elsewhere.example/", "é" * 1000):
        reply = Client().get("/join/", {"code": typed})
        assert TURNED_AWAY in reply.text
        assert reply.status_code in (200, 404)


def test_a_pass_ends_with_its_link_or_after_a_day(table, monkeypatch):
    club, by_table, by_club, late = f.club(table.host), Client(), Client(), Client()
    by_table.get(table.get_absolute_url())
    by_club.get(reverse("club-invitation", args=[club.invitation]))
    late.get(f.waiting(table.host).get_absolute_url())
    assert all(map(is_in, (by_table, by_club, late)))
    hosting.close(table.code, table.host)
    membership.renew_link(club.pk, table.host)
    assert [is_in(client) for client in (by_table, by_club, late)] == [False, False, True]
    monkeypatch.setattr(site_queries, "PASS_LASTS", timedelta(seconds=-1))
    assert not is_in(late)


@pytest.mark.parametrize("cookie", ["", "table:{code}", '["table","{code}"]:1:x', "é:é:é"])
def test_a_pass_cannot_be_made_up(table, cookie):
    client = Client()
    client.cookies[site_queries.PASS_COOKIE] = cookie.format(code=table.code)
    assert not is_in(client)


@pytest.mark.parametrize(("days", "invites"), [(6, True), (8, False)])
def test_an_old_games_link_shows_only_that_game(db, days, invites):
    game, client = f.finished(f.account("Hana"), "easy"), Client()
    Game.objects.update(finished_at=timezone.now() - timedelta(days=days))
    assert "Hana" in client.get(game.get_absolute_url()).text
    assert is_in(client) == invites
    Client().post("/accounts/signup/", NEW_ACCOUNT | {"next": game.get_absolute_url()})
    assert User.objects.filter(username="Uncle Bo").exists() == invites


def test_a_guesser_finds_not_even_a_public_table(db, settings, monkeypatch):
    monkeypatch.setattr(
        limits,
        "STRANGERS_WRONG_CODES",
        limits.STRANGERS_WRONG_CODES._replace(most=3, seconds=10**10),
    )
    public = f.waiting(f.account(), is_public=True).get_absolute_url()
    for address in ("/t/{}/", "/join/?code={}", "/accounts/signup/?next=/t/{}/"):
        assert Client().get(address.format(new_code())).status_code == 404
    assert Client().get(public).status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.9").get(public).status_code == 200
    assert f.client_of(f.guest()).get(public).status_code == 200


def test_an_open_site_sets_no_pass(table, settings):
    settings.TRASH_INVITATION_ONLY = False
    page = Client().get(table.get_absolute_url())
    assert site_queries.PASS_COOKIE not in page.cookies
    assert "X-Robots-Tag" not in page
    assert is_in(Client())


def test_the_real_server_plays_a_game_and_closes_every_socket_to_a_stranger(transactional_db):
    host, guest = f.account(), f.guest()
    game, club = f.playing(host, guest, spots=1), f.club(host)
    with Server(TRASH_INVITATION_ONLY="1") as server:

        def opens(address, cookie=""):
            url, headers = server.url.replace("http", "ws") + address, {"Cookie": cookie}
            try:
                with connect(url, origin=server.url, additional_headers=headers, proxy=None):
                    return True
            except InvalidStatus:
                return False

        hosts = f"sessionid={f.client_of(host).session.session_key}"
        laptop = f.client_of(host)
        laptop.post(f"/t/{game.code}/tv/", {"here": "on"})
        screens = f"{SCREEN_COOKIE}={laptop.cookies[SCREEN_COOKIE].value}"
        for route in routing.urlpatterns:
            values = {"code": game.code, "club_id": club.pk}
            given = {name: values[name] for name in route.pattern.converters}
            address = reverse(route.name, routing.__name__, kwargs=given)
            assert opens(address, f"{hosts}; {screens}"), address
            assert not opens(address.replace(game.code, "ACDE3479")), address
        old = f.finished(host, rude := f.guest())
        moderation.ban(rude)
        assert [opens(f"/ws/t/{old.code}/", cookie) for cookie in (hosts, "")] == [True, False]
        with TableSocket(server, game.code) as watcher:
            with (
                TableSocket(server, game.code, host) as one,
                TableSocket(server, game.code, guest) as two,
            ):
                play_on([one, two])
            watcher.read_until(lambda: watcher.status == "finished")
    assert "It is by invitation only." in server.output()
    assert "Traceback" not in server.output()
