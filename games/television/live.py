"""A big screen's socket. It is a table's, with no moves, and finds its table by its cookie."""

from collections.abc import Collection
from typing import Any

from django.urls import path

from games.live import runtime, worker
from games.live.admission import CLOSE_LOGGED_OUT
from games.tables.display import screen
from games.tables.live.consumer import TableConsumer
from games.tables.live.room import Room
from games.tables.queries.table import Table
from games.tables.signals import sounded
from games.tools.errors import NoSuchTable

from . import services
from .display import viewer_of
from .queries import Sight, due_next_round, live_showings, showing_on, sight_of

LOOK_SECONDS = 1
CLEAR_AWAY_SECONDS = 1800

_screens: set["ScreenConsumer"] = set()


class ScreenConsumer(TableConsumer):
    """Its room asks about it as about any watcher, under the login that it borrows.

    It closes when it should show another table, and its page connects again.
    """

    sight: Sight
    has_tried_rematch = False

    async def find_table(self) -> str:
        self.sight = await worker.connects.run(self._look)
        self.has_tried_rematch = bool(self.sight.table.setup.rematch_code)
        _screens.add(self)
        return self.sight.table.setup.code

    def identify(self, code: str) -> Table:
        """Looks again, now that the room is open and no move can be missed."""
        sight = self._look()
        if sight.table.setup.code != code:
            raise NoSuchTable
        self.login = sight.login
        self.viewer = viewer_of(sight, self.handshake.origin, self.handshake.language)
        return sight.table

    async def act(self, room: Room, data: dict[str, Any]) -> None:
        # A stranger who watches a public table must not silence its players.
        if data.get("sounding") and room.table and room.table.setup.is_among_friends:
            sounded.send(None, code=room.code, network=self.handshake.network)
        await self.send_text(screen.PONG)

    def leave(self) -> None:
        _screens.discard(self)
        super().leave()

    def is_behind(self, game_id: int | None) -> bool:
        table = self.room and self.room.table
        has_rematch = table and table.setup.rematch_code and not self.has_tried_rematch
        return bool(has_rematch) or game_id != self.sight.table.id

    def _look(self) -> Sight:
        if (sight := sight_of(showing_on(self.handshake.cookies))) is None:
            raise NoSuchTable
        services.keep_up(sight)
        return sight


urlpatterns: list[Any] = [
    path("ws/tv/", ScreenConsumer.as_asgi(), name="screen"),  # type: ignore[arg-type]
]


@runtime.on_start
def _start() -> None:
    runtime.repeat(LOOK_SECONDS, _move_screens_on)
    runtime.chore(CLEAR_AWAY_SECONDS, services.clear_away)


async def _move_screens_on() -> None:
    if screens := [each for each in _screens if each.admitted_to]:
        keys = [each.sight.showing.screen for each in screens]
        games = await worker.chores.run(_games_on, keys)
        for each in screens:
            if each.is_in and each.is_behind(games.get(each.sight.showing.screen)):
                await each.shut_out(CLOSE_LOGGED_OUT)


def _games_on(screens: Collection[str]) -> dict[str, int]:
    """Without those that should go on to a cup's next round."""
    staying = live_showings().exclude(pk__in=due_next_round())
    return dict(staying.filter(screen__in=screens).values_list("screen", "game"))
