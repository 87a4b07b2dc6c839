"""Every role on the real server's socket, and whatever can be sent down it."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.display.messages import PONG
from games.live.routing import sockets
from games.services.people import moderation
from tests.security.world import ROLES, People, stored_rows
from tests.support import factories as f
from tests.support.sockets import TableSocket

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20)
values = st.recursive(
    scalars | st.sampled_from(["\0", "\ud800", "place \udfff", "place " + "9" * 900, "²", "<b>"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)
wrong_moves = values.filter(lambda move: str(move).strip().lower() != "draw")
messages = st.one_of(
    st.text(max_size=40),
    st.binary(max_size=40),
    st.sampled_from(["[" * 4000, '{"a":' * 800, '{"move":"draw","version":' + "9" * 4000 + "}"]),
    values.map(json.dumps),
    st.fixed_dictionaries({"move": wrong_moves, "version": st.just("0")}).map(json.dumps),
    st.fixed_dictionaries({"move": st.just("draw")}, optional={"version": values})
    .filter(lambda message: str(message.get("version")).strip("0") != "")
    .map(json.dumps),
    st.fixed_dictionaries({"react": values}).map(json.dumps),
)


@pytest.fixture
def people(transactional_db):
    return People()


def connect(server, game, people, role):
    return TableSocket(server, game.code, session_key=people.sessions.get(role))


def wait_for_answers(socket):
    """Messages are handled in order, so all before the ping are done when it is answered."""
    with suppress(ConnectionClosed):
        socket.send(ping=1)
        socket.read_to(PONG)


def test_the_table_is_the_only_socket():
    table, everything_else = (str(route.pattern) for route in sockets.routes)
    assert (table, everything_else) == ("ws/t/<str:code>/", "")


@pytest.mark.parametrize("path", ["../../admin", "%00", "%ff", "A" * 2000, "ACDE3479/more"])
def test_any_other_address_is_refused(server, path):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        TableSocket(server, path)


@pytest.mark.parametrize("role", ROLES)
def test_anyone_watches_the_seated_react_and_only_the_turns_owner_moves(server, people, role):
    game = f.playing(people.host, people.player, people.banned, first=1)
    moderation.ban(people.banned)
    with connect(server, game, people, role) as socket:
        assert (socket.status, bool(socket.moves)) == ("playing", role == "player")
        socket.send(react="wave")
        socket.read_to("Hello!" if role in ("host", "player") else "Only the players can react")
        socket.send(move="draw", version="0")
        wait_for_answers(socket)
    assert game.moves.count() == (role == "player")
    assert game.read_state().seed not in "".join(socket.heard)


@pytest.mark.parametrize("key", ["x", "a" * 32, "a" * 3000, "'--", '"\\000"', "\xff"])
def test_an_odd_cookie_makes_a_watcher(server, people, key):
    game = f.playing(people.player, people.host)
    with TableSocket(server, game.code, session_key=key) as socket:
        assert (socket.status, socket.moves) == ("playing", [])


@pytest.mark.parametrize("role", ["player", "visitor"])
def test_malformed_messages_change_nothing_and_leave_the_socket_usable(server, people, role):
    game = f.playing(people.player, people.host)
    before = stored_rows()

    @settings(max_examples=25)
    @given(st.lists(messages, min_size=8, max_size=8))
    def throw(batch):
        with connect(server, game, people, role) as socket:
            for message in batch:
                socket.connection.send(message)
            socket.send(ping=1)
            socket.read_to(PONG)

    throw()
    assert stored_rows() == before
