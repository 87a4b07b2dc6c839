"""Every role on the real server's socket, and whatever can be sent down it."""

import json
from contextlib import suppress

import pytest
from django.conf import settings as site
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect as open_socket

from games.classes.services import roster
from games.clubs.services import membership
from games.live import listener
from games.live.admission import CLOSE_LOGGED_OUT, CLOSE_TOO_MANY
from games.live.routing import urlpatterns
from games.people.services import moderation
from games.tables.display.screen import PONG
from games.tables.services import consent
from games.tools import limits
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


def test_tables_clubs_the_lobby_and_televisions_are_the_only_sockets():
    routes = [str(route.pattern) for route in urlpatterns]
    assert routes == ["ws/t/<str:code>/", "ws/lobby/", "ws/clubs/<int:club_id>/", "ws/tv/"]


def test_any_other_address_is_refused(server):
    for path in ("../../admin", "%00", "%ff", "A" * 2000, "ACDE3479/more"):
        with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
            TableSocket(server, path)


@pytest.mark.parametrize("role", ROLES)
def test_anyone_watches_the_seated_react_and_only_the_turns_owner_moves(server, people, role):
    game = f.playing(people.host, people.player, people.banned, first=1)
    moderation.ban(people.banned)
    consent.answer_child(game.code, people.parent, is_yes=True)
    with connect(server, game, people, role) as socket:
        assert (socket.status, bool(socket.moves)) == ("playing", role == "player")
        socket.send(react="wave")
        socket.read_to("Hello!" if role in ("host", "player") else "Only the players can react")
        socket.send(move="draw", version="0")
        wait_for_answers(socket)
    assert game.moves.count() == (role == "player")
    assert game.read_state().seed not in "".join(socket.heard)


def test_an_odd_cookie_makes_a_watcher(server, people):
    game = f.playing(people.player, people.host)
    for key in ("x", "a" * 32, "a" * 3000, "'--", '"\\000"', "\xff"):
        with TableSocket(server, game.code, session_key=key) as socket:
            assert (socket.status, socket.moves) == ("playing", []), key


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


class Class:
    """A class with someone of every sort, and a login for each."""

    def __init__(self):
        self.teacher, self.member, self.banned = f.account(), f.account(), f.account()
        self.club = f.club(self.teacher)
        self.helper, self.pupil = f.helper(self.club), f.pupil(self.club, "Ada")
        for user in (self.member, self.banned):
            f.member(self.club, user)
        self.club.memberships.filter(user=self.banned).update(is_helper=True)
        self.child, self.childs_sibling = f.child(self.member), f.child(self.member, "Leo", "lion")
        membership.bring_child(self.club.pk, self.member, self.child.pk)
        self.other_teacher, self.superuser = f.account(), f.account(is_superuser=True)
        self.other_pupil = f.pupil(f.club(self.other_teacher))
        users = {role: user for role, user in vars(self).items() if role != "club"}
        self.keys = {role: f.client_of(user).session.session_key for role, user in users.items()}
        self.keys |= {"visitor": "", "odd cookie": "'--", "long cookie": "a" * 3000}
        moderation.ban(self.banned)

    def socket(self, server, role, query="", *, club_id=None, origin=None):
        return open_socket(
            f"{server.url.replace('http', 'ws', 1)}/ws/clubs/{club_id or self.club.pk}/?{query}",
            origin=origin or server.url,
            additional_headers={"Cookie": f"{site.SESSION_COOKIE_NAME}={self.keys[role]}"},
            proxy=None,
            max_queue=None,
        )

    def first_news(self, *args, **options):
        """Nothing, for someone who is refused."""
        try:
            with self.socket(*args, **options) as socket:
                return set(json.loads(socket.recv(30)))
        except InvalidStatus as refusal:
            if refusal.response.status_code != 403:
                raise
            return set()


@pytest.fixture
def class_(transactional_db):
    return Class()


def closing_code(socket):
    try:
        while True:
            socket.recv(30)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_a_clubs_members_follow_it_and_only_its_leaders_get_the_board(server, class_):
    leaders, nothing = ("teacher", "helper"), {role: set() for role in class_.keys}
    members = (*leaders, "pupil", "member", "child")
    following = {role: class_.first_news(server, role) for role in class_.keys}
    assert following == nothing | {role: {"follow"} for role in members}
    watching = {role: class_.first_news(server, role, "board") for role in class_.keys}
    assert watching == nothing | {role: {"follow", "board"} for role in leaders}


def test_a_clubs_socket_refuses_another_site_and_an_odd_address(server, class_):
    assert not class_.first_news(server, "teacher", origin="http://elsewhere.test")
    for club_id in ("0", "-1", "9" * 30, "%00", f"{class_.club.pk}/more"):
        assert not class_.first_news(server, "teacher", club_id=club_id), club_id
    for query in ("board=1", "board&board", "%ff"):
        assert class_.first_news(server, "pupil", query) == {"follow"}, query


def test_a_helper_who_is_one_no_more_loses_an_open_board(server, class_):
    with class_.socket(server, "helper", "board") as socket:
        socket.recv(30)
        roster.set_helper(class_.club.pk, class_.teacher, class_.helper.pk, is_helper=False)
        assert closing_code(socket) == CLOSE_LOGGED_OUT


def test_whatever_is_sent_to_a_club_is_only_a_ping(server, class_):
    before = stored_rows()

    @settings(max_examples=10)
    @given(st.lists(messages, min_size=8, max_size=8))
    def throw(batch):
        with class_.socket(server, "teacher", "board") as socket:
            for message in batch:
                socket.send(message)
                while socket.recv(30) != listener.PONG:
                    pass

    throw()
    assert stored_rows() == before


def test_a_flood_closes_a_clubs_socket(server, class_):
    with class_.socket(server, "pupil") as socket:
        with suppress(ConnectionClosed):
            for _ in range(50 * limits.MESSAGE_BURST):
                socket.send("{}")
                socket.recv(30)
        assert closing_code(socket) == CLOSE_TOO_MANY
