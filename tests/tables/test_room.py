import asyncio
from unittest import mock

from games.tables.display.screen import Screen
from games.tables.display.viewer import Viewer
from games.tables.live.room import Room
from games.tables.queries.table import load_table
from tests.support import factories as f


class Listener:
    looks_until = float("inf")
    login = None

    def __init__(self, user_id, table):
        self.admitted_to = table.company
        self.viewer, self.heard = Viewer(user_id, False, "http://test"), []

    async def send_text(self, text):
        self.heard.append(text)


def test_two_hundred_watchers_share_one_render_and_a_late_message_is_dropped(db):
    ann = f.guest()
    game = f.playing(ann, "easy")
    dealt = load_table(game.code)
    drawn = load_table(f.play(game, lambda view: view.held).code)
    room, player = Room(game.code), Listener(ann.pk, dealt)
    watchers = [Listener(ann.pk + 1 + number, dealt) for number in range(200)]

    async def watch():
        await room.update(dealt)
        for socket in (player, *watchers):
            await room.show_whole(socket)
        await room.update(drawn)
        await room.update(dealt)

    with mock.patch.object(
        Screen, "update_from", autospec=True, side_effect=Screen.update_from
    ) as spy:
        asyncio.run(watch())
    assert spy.call_count == 4
    assert len({tuple(watcher.heard) for watcher in watchers}) == 1
    assert len(player.heard) == len(watchers[0].heard) == 2
    assert room.visits(0) == [(game.pk, ann.pk)]


def test_a_move_made_while_a_send_waits_leaves_nobody_behind(db):
    ann, bob = f.guest(), f.guest()
    game = f.playing(ann, bob)
    dealt = load_table(game.code)
    drawn = load_table(f.play(game, lambda view: view.held).code)
    later = load_table(f.play(game, lambda view: view.turn == 1).code)
    room, mover = Room(game.code), Listener(ann.pk, dealt)

    class Slow(Listener):
        async def send_text(self, text):
            await super().send_text(text)
            if len(self.heard) == 2:
                await room.update(later)

    async def play():
        await room.update(dealt)
        for socket in (mover, waiting):
            await room.show_whole(socket)
        await room.update(drawn)

    waiting = Slow(bob.pk, dealt)
    asyncio.run(play())
    assert (len(waiting.heard), len(mover.heard)) == (3, 2)
    for socket in (mover, waiting):
        assert f'data-version="{later.version}"' in socket.heard[-1]
