import asyncio
from unittest import mock

from games.display.screen import Screen
from games.display.viewer import Viewer
from games.live.room import Room
from games.queries.tables.table import load_table
from tests.support import factories as f


class Listener:
    looks_until = float("inf")
    is_pupil, admitted_at = False, 0

    def __init__(self, user_id):
        self.viewer, self.heard = Viewer(user_id, False, "http://test"), []

    async def send_text(self, text):
        self.heard.append(text)


def test_two_hundred_watchers_share_one_render_and_a_late_message_is_dropped(db):
    ann = f.guest()
    game = f.playing(ann, "easy")
    dealt = load_table(game.code)
    drawn = load_table(f.play(game, lambda view: view.held).code)
    room, player = Room(game.code), Listener(ann.pk)
    watchers = [Listener(ann.pk + 1 + number) for number in range(200)]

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
