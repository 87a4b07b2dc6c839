"""The table by plain forms, as a browser without JavaScript uses it."""

import json
import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games import rules
from games.accounts.models import User
from games.models import Game, Seat, Status
from games.tables.services import timers
from tests.support import factories as f
from tests.support.forms import without_tokens

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def text(response):
    return response.content.decode()


def field(html, name):
    return re.search(f'name="{name}" value="([^"]*)"', html)[1]


def moves_in(html):
    return re.findall(r'name="move" value="([^"]+)"', html)


def test_a_visitor_plays_a_whole_game_by_forms_and_refreshes():
    client = Client(enforce_csrf_checks=True)
    token = field(text(client.get("/")), "csrfmiddlewaretoken")
    url = client.post("/play/", {"csrfmiddlewaretoken": token}).url
    game = Game.objects.get()
    assert (game.turn, game.seats.last().bot_level) == (0, "easy")
    while 'data-status="playing"' in (html := text(client.get(url))):
        game = f.fresh(game)
        moves = moves_in(html)
        assert moves == [] if game.turn else set(moves) == set(rules.legal_moves(f.view_of(game)))
        assert ('http-equiv="refresh"' in html) == (not moves)
        if not moves:
            timers.run_due(game.due_at)
            continue
        form = {name: field(html, name) for name in ("csrfmiddlewaretoken", "version")}
        assert client.post(f"{url}move/", form | {"move": moves[-1]}).url == url
    assert "Rematch" in html
    assert rules.check_record(client.get(f"{url}record.json").json()).view.winner is not None


def test_a_get_creates_and_joins_nothing(client):
    game = f.waiting(f.account())
    for path in ("/", "/play/", "/friends/", "/quick/", "/learn/", f"/join/?code={game.code}"):
        client.get(path, follow=True)
    assert client.get(f"/t/{game.code}/join/").status_code == 405
    assert [m.objects.count() for m in (User, Game, Seat, Session)] == [1, 1, 1, 0]


def test_one_join_seats_a_visitor_under_a_generated_name(client):
    game = f.waiting(f.account())
    html = text(client.post(f"/t/{game.code}/join/", follow=True))
    name = game.seats.last().user.guest_name
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+", name)
    assert name in html


def test_a_visitor_is_sent_to_sign_up_for_a_rated_table(client):
    game = f.waiting(f.account(), is_rated=True)
    assert client.post(f"/t/{game.code}/join/").url == f"/accounts/signup/?next=/t/{game.code}/"
    assert User.objects.count() == 1


def test_start_takes_the_options_of_its_own_form():
    host = f.account()
    game = f.waiting(host, "easy")
    form = {"edition": "classic", "length": "short", "wild": ["JOKER", "K"], "upcard": "on"}
    form |= {"speed": "fast", "turn_seconds": "0", "max_seats": "6", "is_public": "false"}
    f.client_of(host).post(f"/t/{game.code}/start/", form)
    assert f.view_of(game).options == rules.Options(
        "classic", (5, 5), "match", ("K", "JOKER"), upcard=True
    )
    assert not f.fresh(game).is_public


def test_a_refusal_is_explained_on_the_table():
    ann, bob = f.account("Ann"), f.account()
    url = f.playing(ann, bob).get_absolute_url()
    client, move = f.client_of(bob), {"move": "draw", "version": "0"}
    assert "It is Ann&#x27;s turn." in text(client.post(f"{url}move/", move, follow=True))
    reply = client.post(f"{url}move/", move, headers=HTMX)
    assert (reply.status_code, "s turn." in text(reply)) == (403, True)


def test_a_stale_move_gets_the_current_table():
    ann = f.account()
    client, url = f.client_of(ann), f.playing(ann, "easy").get_absolute_url()
    replies = [
        client.post(f"{url}move/", {"move": "draw", "version": "0"}, headers=HTMX) for _ in range(2)
    ]
    assert [reply.status_code for reply in replies] == [200, 409]
    assert text(replies[0]) == text(replies[1])
    assert 'data-version="1"' in text(replies[1])
    assert "csrfmiddlewaretoken" not in text(replies[1])


def test_polling_is_empty_until_something_changes(client):
    game = f.playing(f.account(), "easy")
    url = f"/t/{game.code}/state/?revision={game.revision}"
    assert client.get(url).status_code == 204
    f.play(game, lambda view: view.held)
    assert 'data-version="1"' in text(client.get(url))


def test_resigning_asks_first():
    ann = f.account()
    game, client = f.playing(ann, "easy"), f.client_of(ann)
    question = client.post(f"/t/{game.code}/resign/", follow=True)
    assert "Give up this game?" in text(question)
    assert f.fresh(game).status == Status.PLAYING
    client.post(f"/t/{game.code}/resign/", {"confirmed": field(text(question), "confirmed")})
    assert f.fresh(game).status == Status.FINISHED


@pytest.mark.parametrize("edition", ["classic", "bicycle"])
def test_no_page_depends_on_a_hidden_card_or_the_seed(edition, monkeypatch):
    monkeypatch.setattr("games.tables.views.table.time.time", lambda: 1e9)
    ann = f.account()
    game = f.playing_until(f.is_mid_chain, ann, "easy", edition=edition)
    clients = f.client_of(ann), Client()

    def everything_shown():
        paths = "", "state/", "fair/", "replay/", "replay/?reveal=on&move=3", "record.json"
        pages = [c.get(f"/t/{game.code}/{path}", follow=True) for c in clients for path in paths]
        return [without_tokens(text(page)) for page in pages]

    before, state = everything_shown(), game.read_state()
    assert game.seed_hash in before[0]
    hidden = tuple(tuple(card and state.stock[0] for card in row) for row in state.face_down)
    game.write_state(state._replace(seed="f" * 64, stock=state.stock[::-1], face_down=hidden))
    game.save()
    assert everything_shown() == before


def test_a_typed_name_stays_text(client):
    game = f.waiting(f.account())
    client.post(f"/t/{game.code}/join/", {"nickname": '<i x="1">&'})
    pages = [client.get(game.get_absolute_url())]
    f.play(f.start(game), lambda view: view.turns > 3)
    pages.append(client.get(game.get_absolute_url()))
    f.play(game)
    pages += [client.get(game.get_absolute_url() + path) for path in ("", "replay/?move=9")]
    for page in pages:
        assert "&lt;i x=&quot;1&quot;&gt;&amp;" in text(page)
        assert "<i x" not in text(page)
    assert (
        json.loads(client.get(f"/t/{game.code}/record.json").content)["players"][1] == '<i x="1">&'
    )


@pytest.mark.parametrize(
    "spell",
    [
        str.lower,
        lambda code: f" {code[:4].lower()} - {code[4:]} ",
        lambda code: " ".join(code),
        lambda code: f"{code[:4]}\u2013{code[4:]}",
        lambda code: f"Play with me! https://trash.example/t/{code}/?utm=chat",
    ],
)
def test_a_code_works_however_it_is_typed(client, spell):
    game = f.waiting(f.account())
    assert client.get("/join/", {"code": spell(game.code)}).url == game.get_absolute_url()


def test_a_carelessly_typed_address_leads_to_the_table(client):
    game = f.waiting(f.account())
    reply = client.get(f"/t/{game.code[:4].lower()}-{game.code[4:]}/replay/?move=3")
    assert reply.url == f"/t/{game.code}/replay/?move=3"


def test_invitations_use_the_address_that_others_can_reach(settings):
    settings.TRASH_LINK_ORIGIN = "http://family-laptop.test:8000"
    host = f.account()
    game = f.waiting(host)
    html = text(f.client_of(host).get(game.get_absolute_url()))
    assert f'value="http://family-laptop.test:8000/t/{game.code}/"' in html
