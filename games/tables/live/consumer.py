"""A table's socket. JSON comes in, and HTML goes out."""

import json
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error
from django.http import parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from games.live import admission, runtime, worker
from games.live.lanes import give_way, in_turn
from games.live.plain_consumer import CLOSE_GONE, CLOSE_LOGGED_OUT, CLOSE_TOO_MANY, PlainConsumer
from games.models import Status
from games.people.queries.sessions import Login, person_on_socket
from games.tables.display import screen
from games.tables.display.viewer import Viewer
from games.tables.queries.access import Company, refusal_to_see
from games.tables.queries.lookup import look_up
from games.tables.queries.table import Table, load_table, table_of
from games.tables.services.moves import LoggedOut, StaleMove, submit_move, submit_tap
from games.tables.services.presence import GLANCE
from games.tables.services.reactions import react
from games.tools import limits
from games.tools.codes import read_code
from games.tools.errors import BadInput, KeptOut, NoSuchTable, Refused, TooMany
from games.tools.limits import Guesser

from .room import Room

_T = TypeVar("_T")


class TableConsumer(PlainConsumer):
    language: str
    viewer: Viewer
    login: Login | None = None
    admitted_to: Company | None = None
    room: Room | None = None
    network: str | None = None
    looks_until = math.inf  # a program that never says is taken to be looking

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get("origin", "")
        code = read_code(scope["url_route"]["kwargs"]["code"])
        if code is None or not admission.is_own_origin(origin, headers.get("host", "")):
            await self.close()
            return
        cookies = parse_cookie(headers.get("cookie", ""))
        self.language = admission.language_of(cookies, headers.get("accept-language", ""))
        translation.activate(self.language)  # for this socket's task alone
        network = limits.network((scope.get("client") or [""])[0])
        if scope.get("query_string") == b"hidden":
            self.looks_until = 0
        try:
            admission.count_in(network)
            self.network = network
            await self._enter(code, network, cookies, origin)
        except TooMany as refusal:
            await self.accept()
            await self._send_away(str(refusal))
        except (NoSuchTable, KeptOut, Error):
            await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        room = self.room
        if room is None:
            return
        if not self.allowance.spend():
            await self._send_away(_("That is too many messages at once."))
            return
        try:
            await self._act(room, _parse(text_data))
        except LoggedOut:
            await self.login_has_ended()
        except NoSuchTable:
            await self.table_has_gone()
        except Refused as refusal:
            await self.send_text(screen.notice(str(refusal)))
            await room.show_whole(self)
        except Error:
            await self.send_text(screen.notice(_("The server is in trouble. Try again shortly.")))

    async def table_has_gone(self) -> None:
        self.let_go()
        await self.close(CLOSE_GONE)

    async def login_has_ended(self) -> None:
        # The browser may hold a newer cookie, as after signing up in another tab.
        self.let_go()
        await self.close(CLOSE_LOGGED_OUT)

    async def _enter(self, code: str, network: str, cookies: dict[str, str], origin: str) -> None:
        room = self.room = runtime.start().hub.open_room(code)
        try:
            identify = partial(self._speaking, self._identify, code, network, cookies, origin)
            table = await in_turn("sockets", lambda: worker.connects.run(identify))
            self.admitted_to = table.company
            self.allowance = admission.Allowance()
            await room.update(table)
            await give_way()
            await self.accept()
            await room.show_whole(self)
        finally:
            room.arriving -= 1
            runtime.start().hub.close_if_empty(room)

    def _identify(self, code: str, network: str, cookies: dict[str, str], origin: str) -> Table:
        user, self.login = person_on_socket(cookies)
        viewer = Viewer.of(self.login, origin, cookies, self.language)
        guesser = Guesser(network, cookies.get(settings.CSRF_COOKIE_NAME, ""))
        table = table_of(look_up(code, guesser, user))
        if refusal := refusal_to_see(table.company, user):  # someone may have just sat down
            raise refusal
        self.viewer = viewer.with_household(table)
        return table

    async def _act(self, room: Room, data: dict[str, Any]) -> None:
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
        with translation.override(self.language):
            return service(*args)

    async def _send_away(self, reason: str) -> None:
        self.let_go()
        await self.send_text(screen.notice(reason))
        await self.close(CLOSE_TOO_MANY)

    def _look_away(self, room: Room) -> None:
        if visit := room.must_look(self):
            runtime.start().presence.looked_away(visit)

    def let_go(self) -> None:
        if self.room is not None:
            self._look_away(self.room)
            self.room.remove(self)
            runtime.start().hub.close_if_empty(self.room)
        if self.network is not None:
            admission.count_out(self.network)
        self.room = self.network = self.admitted_to = None


def _parse(text: str | None) -> dict[str, Any]:
    if text is not None and len(text) <= limits.MESSAGE_BYTES:
        try:
            if isinstance(data := json.loads(text), dict):
                return data
        except (ValueError, RecursionError):
            pass
    raise BadInput(_("A message must be one small JSON object."))
