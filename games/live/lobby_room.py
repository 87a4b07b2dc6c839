"""The lobby's sockets in one process. Each is sent the sections that have changed for it."""

import asyncio
import json
import time
from contextlib import suppress
from typing import Any

from games.queries.tables.table import Table
from games.services.tables.events import move_made, table_changed

from . import worker
from .club_room import EVERY_SECONDS, SOONEST_SECONDS, Socket
from .lanes import in_turn
from .lobby_reading import LobbyReading, Reader

LOGINS_SECONDS = 10.0
REST_TIMES = 4  # as long as a refresh took, so that a busy lobby leaves the process to moves


class LobbyRoom:
    def __init__(self) -> None:
        self._sent: dict[Socket[Reader], dict[str, str]] = {}
        self._people: set[int | None] = set()
        self._reading = LobbyReading()
        self._checked_at = time.monotonic()
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        move_made.connect(self._on_move)
        table_changed.connect(self._on_table)

    def close(self) -> None:
        move_made.disconnect(self._on_move)
        table_changed.disconnect(self._on_table)

    def add(self, socket: Socket[Reader]) -> None:
        self._sent[socket] = {}
        self._woken.set()

    def remove(self, socket: Socket[Reader]) -> None:
        del self._sent[socket]

    async def refresh_next(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(EVERY_SECONDS - SOONEST_SECONDS if self._sent else None):
                await self._woken.wait()
        self._woken.clear()
        if self._sent:
            began = time.monotonic()
            await self._refresh(began)
            rest = REST_TIMES * (time.monotonic() - began)
            await asyncio.sleep(min(max(rest, SOONEST_SECONDS), EVERY_SECONDS))

    async def _refresh(self, clock: float) -> None:
        sockets = list(self._sent)
        readers = [socket.member for socket in sockets]
        self._people = {one.login.user_id for one in readers if one.login}
        checks_everyone = clock - self._checked_at >= LOGINS_SECONDS
        read = self._reading.bring_up_to_date
        await in_turn("lobby", lambda: worker.clubs.run(read, readers, checks_everyone))
        if checks_everyone:
            self._checked_at = clock
        if self._reading.is_behind:
            self._woken.set()
        messages: dict[tuple[str, ...], str] = {}
        for socket in sockets:
            reader, sent = socket.member, self._sent.get(socket)
            if sent is None:
                continue
            if not reader.may_stay:
                await socket.shut_out()
            elif sent != reader.sections:
                news = tuple(html for key, html in reader.sections.items() if html != sent.get(key))
                sent |= reader.sections
                if news not in messages:
                    messages[news] = json.dumps({"lists": "".join(news)}, ensure_ascii=False)
                await socket.send_text(messages[news])
                await asyncio.sleep(0)  # moves go between

    def _on_move(self, code: str, **_: Any) -> None:
        if self._sent and code in self._reading.own_codes:
            worker.call_on(self._loop, self._woken.set)

    def _on_table(self, table: Table, **_: Any) -> None:
        is_readers = any(player.user_id in self._people for player in table.players)
        if self._sent and (is_readers or not table.setup.is_among_friends):
            worker.call_on(self._loop, self._woken.set)
        else:
            self._on_move(table.setup.code)
