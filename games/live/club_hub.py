"""Refreshes the clubs that have a socket here, one at a time, and renews their members' leases."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

from games.queries.tables.table import Table
from games.services.clubs import presence
from games.services.clubs.events import club_changed
from games.services.tables.events import move_made, table_changed

from . import worker
from .club_room import ClubRoom, Member, News, Socket

RENEW_SECONDS = presence.SOCKET_LEASE.total_seconds() / 5
LONGEST_REST = 0.05


class ClubHub:
    def __init__(self) -> None:
        self._rooms: dict[int, ClubRoom] = {}
        self._watched: dict[str, int] = {}  # a table's code, and the club whose board shows it
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        club_changed.connect(self._on_club)
        move_made.connect(self._on_move)
        table_changed.connect(self._on_table)

    def close(self) -> None:
        club_changed.disconnect(self._on_club)
        move_made.disconnect(self._on_move)
        table_changed.disconnect(self._on_table)

    def add(self, club_id: int, socket: Socket[Member]) -> None:
        self._rooms.setdefault(club_id, ClubRoom(club_id)).sockets[socket] = News()
        self._wake(club_id, has_changed=True)

    def remove(self, club_id: int, socket: Socket[Member]) -> None:
        room = self._rooms.get(club_id)
        if room and room.sockets.pop(socket, None) is not None and not room.sockets:
            del self._rooms[club_id]
            self._watch()

    async def refresh_next(self) -> None:
        clock = time.monotonic()
        due = [room for room in self._rooms.values() if room.due_at <= clock]
        if not due:
            self._woken.clear()
            wait = min((room.due_at - clock for room in self._rooms.values()), default=None)
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._woken.wait()
            return
        room = min(due, key=lambda room: room.due_at)
        codes = room.codes
        await room.refresh(clock)
        if room.codes != codes:
            self._watch()
        # Boards share the interpreter with moves, so they never come back to back.
        await asyncio.sleep(min(time.monotonic() - clock, LONGEST_REST))

    async def renew_leases(self) -> None:
        logins = {
            club_id: {socket.member.login for socket in room.sockets}
            for club_id, room in self._rooms.items()
        }
        if logins:
            await worker.clubs.run(presence.renew, logins)

    def _watch(self) -> None:
        self._watched = {code: pk for pk, room in self._rooms.items() for code in room.codes}

    def _on_club(self, club_id: int, **_: Any) -> None:
        if club_id in self._rooms:
            worker.call_on(self._loop, partial(self._wake, club_id, has_changed=True))

    def _on_move(self, code: str, **_: Any) -> None:
        if club_id := self._watched.get(code):
            worker.call_on(self._loop, partial(self._wake, club_id, has_changed=False))

    def _on_table(self, table: Table, **_: Any) -> None:
        self._on_move(table.setup.code)

    def _wake(self, club_id: int, *, has_changed: bool) -> None:
        if room := self._rooms.get(club_id):
            room.has_moved = True
            room.has_changed |= has_changed
            self._woken.set()
