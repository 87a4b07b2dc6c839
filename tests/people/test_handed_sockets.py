"""Real sockets on a device that has been handed to a child."""

import pytest
from websockets.exceptions import InvalidStatus

from games.people.services import household
from games.tables.services import waiting_room
from tests.support import factories as f
from tests.support.sockets import TableSocket


def test_a_parents_open_socket_moves_only_the_shared_seats(server, transactional_db):
    parent = f.account()
    mia, tablet = f.child(parent), f.client_of(parent)
    own, shared = f.playing(parent, f.account()), f.waiting(parent)
    waiting_room.seat_relative(shared.code, parent, mia.pk)
    f.start(shared)
    key = tablet.session.session_key
    with (
        TableSocket(server, own.code, session_key=key) as at_own,
        TableSocket(server, shared.code, session_key=key) as at_shared,
    ):
        at_own.move("draw")
        tablet.post("/who/", {"person": mia.pk})
        at_shared.move("draw")
        at_own.send(move=at_own.moves[0], version="1")
        at_own.read_to("You are watching this game")
    assert (f.fresh(own).version, f.fresh(shared).version) == (1, 1)


def test_a_tablet_whose_child_has_gone_opens_none(server, transactional_db):
    mia = f.child(f.account())
    game, tablet = f.playing(mia.guardian, "easy"), f.client_of(f.chosen(mia))
    household.delete_child(mia)
    with pytest.raises(InvalidStatus):
        TableSocket(server, game.code, session_key=tablet.session.session_key)
