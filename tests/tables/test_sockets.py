import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games import rules
from games.live.admission import CLOSE_LOGGED_OUT, CLOSE_TOO_MANY
from games.models import Presence
from games.people.services import accounts
from games.tables.queries.records import record_of
from games.tables.services import waiting_room
from games.tools import limits
from tests.support import factories as f
from tests.support.servers import Server, wait_until
from tests.support.sockets import TableSocket, play_on


@pytest.fixture
def people(transactional_db):
    return f.account("Ann"), f.guest()


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.read_until(lambda: False)
    return closed.value.rcvd.code


def test_two_people_a_bot_and_a_watcher_see_a_whole_game_and_no_secret(server, people):
    game = f.playing(*people, "easy")
    sockets = [TableSocket(server, game.code, user) for user in (*people, None)]
    play_on(sockets)
    game = f.fresh(game)
    assert {(s.status, s.version) for s in sockets} == {("finished", game.version)}
    assert rules.check_record(record_of(game)).view.winner is not None
    assert 'name="move"' not in "".join(sockets[2].heard)
    heard = "".join(text for socket in sockets for text in socket.heard)
    assert game.read_state().seed not in heard
    assert "csrf" not in heard


@pytest.mark.parametrize("origin", ["http://evil.test", "http://127.0.0.1:1", "null"])
def test_a_socket_from_another_origin_is_refused(server, people, origin):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        TableSocket(server, f.playing(*people).code, people[0], origin=origin)


@pytest.mark.parametrize("code", ["AAAAAAAA", "x", "a/b"])
def test_a_socket_to_no_table_is_refused(server, code):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        TableSocket(server, code)


def test_a_doubled_move_is_made_once_and_its_sender_gets_the_table(server, people):
    game = f.playing(*people)
    with TableSocket(server, game.code, people[0]) as socket:
        for _ in range(2):
            socket.send(move="draw", version="0", HEADERS={"other keys": "are ignored"})
        assert 'data-version="1"' in socket.read_to('id="table"')
    assert game.moves.count() == 1


def test_a_bad_message_is_explained_and_the_socket_stays_usable(server, people):
    game = f.playing(*people)
    with TableSocket(server, game.code, people[0]) as socket:
        for message, words in (
            ("draw", "one small JSON object"),
            (b"\xff", "one small JSON object"),
            ("[" * 3000, "one small JSON object"),
            ("{}", "needs a move"),
            (json.dumps({"move": "discard", "version": "0"}), "not holding a card"),
            (json.dumps({"react": "<b>"}), "no such reaction"),
        ):
            socket.connection.send(message)
            socket.read_to(words)
        socket.move("draw")
    assert game.moves.count() == 1


def test_logging_out_ends_a_sockets_right_to_move(server, people):
    game, client = f.playing(*people), f.client_of(people[0])
    socket = TableSocket(server, game.code, session_key=client.session.session_key)
    client.post("/accounts/logout/")
    socket.send(move="draw", version="0")
    assert close_code(socket) == CLOSE_LOGGED_OUT
    assert game.moves.count() == 0


def test_two_tabs_are_one_seat_and_closing_one_is_not_leaving(server, people):
    ann, bob = people
    game = f.playing(*people)
    tabs = [TableSocket(server, game.code, ann) for _ in range(2)]
    other = TableSocket(server, game.code, bob)
    wait_until(lambda: Presence.objects.exclude(source="page").count() == 2)
    tabs[0].move("draw")
    tabs[1].read_until(lambda: tabs[1].version == 1)
    assert tabs[0].moves == tabs[1].moves != []
    tabs[0].close()
    other.close()
    tabs[1].read_to(">away</small>")
    assert list(game.seats.values_list("is_away", flat=True)) == [False, True]
    assert tabs[1].version == 1


def test_a_change_made_by_another_process_arrives_without_the_layer(server, people):
    game = f.waiting(people[0])
    with TableSocket(server, game.code, people[0]) as socket:
        waiting_room.join(game.code, people[1], "Grandma")
        assert "Start game" in socket.read_to("Grandma")


def test_reactions_reach_everyone_from_players_only_and_are_limited(server, people):
    game = f.playing(*people)
    ann, watcher = TableSocket(server, game.code, people[0]), TableSocket(server, game.code)
    watcher.send(react="wave")
    watcher.read_to("Only the players can react")
    for _ in range(2 * limits.REACTIONS.most + 1):
        ann.send(react="clap")
    assert '<bdi translate="no">Ann</bdi>: Well played!' in watcher.read_to("#reactions")
    ann.read_to("plenty of reactions")
    assert f.fresh(game).version == 0


def test_a_flood_closes_that_socket_alone(server, people):
    game = f.playing(*people)
    ann, flooder = TableSocket(server, game.code, people[0]), TableSocket(server, game.code)
    for _ in range(20 * limits.MESSAGE_BURST):
        flooder.send(ping="1")
        if "too many messages" in flooder.read():
            break
    assert close_code(flooder) == CLOSE_TOO_MANY
    ann.move("draw")


def test_sockets_past_the_limit_are_refused_until_one_closes(people):
    game = f.playing(*people)
    with Server(TRASH_LIMIT_SCALE=str(2 / limits.SOCKETS_PER_ADDRESS)) as server:
        first, _second, third = (TableSocket(server, game.code) for _ in range(3))
        assert "Too many tables are open" in third.heard[0]
        assert close_code(third) == CLOSE_TOO_MANY
        first.close()
        assert wait_until(lambda: TableSocket(server, game.code).status) == "playing"


def test_after_a_kill_the_chain_resumes_and_bots_and_clocks_carry_on_unwatched(people):
    game = f.playing_until(f.is_mid_chain, *people)
    with Server() as server:
        socket = TableSocket(server, game.code, people[0])
        socket.move()
        server.kill()
        bot_game = f.playing(people[1], "sharp", first=1)
        clock_game = f.playing(*people, turn_seconds=1)
        server.start()
        wait_until(lambda: f.fresh(bot_game).turn == 0 and f.fresh(clock_game).version > 0)
        again = TableSocket(server, game.code, people[0])
        assert (again.version, again.moves) == (game.version + 1, socket.moves)


def test_a_move_after_a_lost_change_brings_that_change_too(server):
    ann, bob = f.account("Ann"), f.account("Bob")
    game = f.playing(ann, bob)
    with TableSocket(server, game.code, ann) as socket:
        accounts.change_name(bob, "Robert")  # in this process, which may reach no server
        socket.move("draw")
        assert "Robert" in "".join(socket.heard)
