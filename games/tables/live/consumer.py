"""A table's socket. JSON comes in, and HTML goes out."""

import json
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error
from django.utils import translation
from django.utils.translation import gettext as _

from games.live import runtime, worker
from games.live.admission import CLOSE_GONE, BaseConsumer
from games.live.scheduler import Scheduler
from games.models import Status
from games.people.queries.sessions import Login, person_on_socket
from games.tables.display import screen
from games.tables.display.viewer import Viewer
from games.tables.queries.access import Company
from games.tables.queries.lookup import look_up_with_seats
from games.tables.queries.table import Table, load_table, table_of
from games.tables.services import timers
from games.tables.services.moves import LoggedOut, StaleMove, submit_move, submit_tap
from games.tables.services.presence import GLANCE
from games.tables.services.reactions import react
from games.tools import limits
from games.tools.codes import read_code
from games.tools.errors import BadInput, NoSuchTable, Refused
from games.tools.limits import Guesser

from .hub import Hub, PresenceKeeper
from .room import Room

_T = TypeVar("_T")

CATCH_UP_SECONDS = 2


@runtime.on_start
class Tables:
    """What keeps every table going in this process."""

    def __init__(self) -> None:
        scheduler = Scheduler(timers.run_due, timers.restart_clocks)
        self.hub = hub = Hub(scheduler.expect)
        self.presence = PresenceKeeper(hub)
        for job in (hub.listen_forever, hub.deliver_forever, hub.publish_forever):
            runtime.repeat(0, job)
        runtime.repeat(0, scheduler.run_forever)
        runtime.repeat(0, self.presence.update)
        runtime.repeat(CATCH_UP_SECONDS, hub.catch_up)
        runtime.repeat(CATCH_UP_SECONDS, hub.ask_again)
        runtime.checks.update(channel_layer=hub.layer_works, scheduler=scheduler.is_running)
        runtime.on_stop.callback(hub.close)


class TableConsumer(BaseConsumer):
    viewer: Viewer
    login: Login | None = None
    admitted_to: Company | None = None
    room: Room | None = None
    looks_until = math.inf  # a program that never says is taken to be looking

    async def enter(self) -> None:
        code = await self.find_table()
        if self.handshake.query == b"hidden":
            self.looks_until = 0
        room = self.room = runtime.get(Tables).hub.open_room(code)
        try:
            table = await worker.connects.run(self._speaking, self.identify, code)
            self.admitted_to = table.company
            await room.update(table)
            await self.accept()
            await room.show_whole(self)
        finally:
            room.arriving -= 1
            runtime.get(Tables).hub.close_if_empty(room)

    async def find_table(self) -> str:
        if (code := read_code(self.handshake.route["code"])) is None:
            raise NoSuchTable
        return code

    async def answer(self, text: str | None) -> None:
        room = self.room
        assert room is not None
        try:
            await self.act(room, _parse(text))
        except LoggedOut:
            await self.login_has_ended()
        except NoSuchTable:
            await self.table_has_gone()
        except Refused as refusal:
            await self.notify(str(refusal))
            await room.show_whole(self)
        except Error:
            await self.notify(_("The server is in trouble. Try again shortly."))

    def leave(self) -> None:
        if self.room is not None:
            self._look_away(self.room)
            self.room.remove(self)
            runtime.get(Tables).hub.close_if_empty(self.room)
        self.room = self.admitted_to = None

    async def notify(self, reason: str) -> None:
        await self.send_text(screen.notice(reason))

    async def table_has_gone(self) -> None:
        await self.shut_out(CLOSE_GONE)

    def identify(self, code: str) -> Table:
        sent = self.handshake
        user, self.login = person_on_socket(sent.cookies, table_code=code)
        viewer = Viewer.of(self.login, sent.origin, sent.cookies, sent.language)
        guesser = Guesser(sent.network, sent.cookies.get(settings.CSRF_COOKIE_NAME, ""))
        table = table_of(*look_up_with_seats(code, guesser, user))
        self.viewer = viewer.with_household(table)
        return table

    async def act(self, room: Room, data: dict[str, Any]) -> None:
        if "move" in data:
            try:
                await worker.moves.run(
                    self._speaking,
                    submit_move,
                    room.code,
                    self.login,
                    data["move"],
                    data.get("version"),
                    data.get("first_tap"),
                )
                self.allowance.refund()
            except StaleMove:
                await room.update(await worker.connects.run(load_table, room.code))
                await room.show_whole(self)
        elif "tap" in data:
            with suppress(StaleMove):
                tap = data["tap"], data.get("version")
                await worker.moves.run(self._speaking, submit_tap, room.code, self.login, *tap)
            await self.send_text(screen.PONG)
        elif "react" in data:
            await worker.connects.run(self._speaking, react, room.code, self.login, data["react"])
        elif "looking" in data:
            # A page repeats it only while it waits for a deal. On a result it may lie for hours.
            is_waiting = room.table is not None and room.table.setup.status == Status.WAITING
            lasts = GLANCE.total_seconds() if is_waiting else math.inf
            self.looks_until = time.monotonic() + lasts if data["looking"] else 0
            if not data["looking"]:
                self._look_away(room)
            await self.send_text(screen.PONG)
        elif "ping" in data:
            await self.send_text(screen.PONG)
        else:
            raise BadInput(_("A message needs a move and a version."))

    def _speaking(self, service: Callable[..., _T], *args: Any) -> _T:
        """On a worker thread, which serves every language, so that a refusal is in this one."""
        with translation.override(self.handshake.language):
            return service(*args)

    def _look_away(self, room: Room) -> None:
        if visit := room.must_look(self):
            runtime.get(Tables).presence.looked_away(visit)


def _parse(text: str | None) -> dict[str, Any]:
    if text is not None and len(text) <= limits.MESSAGE_BYTES:
        try:
            if isinstance(data := json.loads(text), dict):
                return data
        except (ValueError, RecursionError):
            pass
    raise BadInput(_("A message must be one small JSON object."))
