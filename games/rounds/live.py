"""A club's socket, which pushes its board to leaders and sends members to their tables."""

import asyncio
import json
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from django.utils import timezone, translation

from games.clubs.services import presence
from games.clubs.signals import club_changed
from games.live import worker
from games.live.lanes import in_turn
from games.people.queries.sessions import Login, current_among
from games.tables.queries.table import Table
from games.tables.signals import move_made, table_changed

from .display import Board, Drawing, directions
from .queries import club_now, progress_of

_Who = TypeVar("_Who")

EVERY_SECONDS = 2.0  # for other processes, commands and time passing
SOONEST_SECONDS = 0.5


class Member(NamedTuple):
    login: Login
    language: str
    origin: str
    shows_board: bool


class Socket(Protocol[_Who]):
    member: _Who

    async def send_text(self, text: str) -> None: ...

    async def shut_out(self) -> None: ...


class News(NamedTuple):
    directions: dict[str, Any] | None = None
    drawing: Drawing | None = None


class ClubRoom:
    def __init__(self, club_id: int) -> None:
        self.club_id = club_id
        self.sockets: dict[Socket[Member], News] = {}
        self.codes: set[str] = set()  # of the tables on an open board
        self.has_changed = self.has_moved = False
        self._board: Board | None = None
        self._read_at = self._drawn_at = -EVERY_SECONDS

    @property
    def due_at(self) -> float:
        if self.has_changed or self.has_moved:
            return self._drawn_at + SOONEST_SECONDS
        return self._read_at + EVERY_SECONDS

    async def refresh(self, clock: float) -> None:
        reads_all = self.has_changed or clock >= self._read_at + EVERY_SECONDS
        self.has_changed = self.has_moved = False
        self._drawn_at = clock
        if reads_all:
            self._read_at = clock
        sockets = list(self.sockets)
        members = [socket.member for socket in sockets]
        read = self._read_all if reads_all else self._read_moves
        news = await in_turn("clubs", lambda: worker.clubs.run(read, members))
        self.codes = {table.code for table in self._board.tables.values()} if self._board else set()
        for socket in sockets:
            if socket not in self.sockets:
                continue
            if socket.member in news:
                await self._tell(socket, news[socket.member])
            else:
                await socket.shut_out()

    async def _tell(self, socket: Socket[Member], new: News) -> None:
        old = self.sockets[socket]
        self.sockets[socket] = News(new.directions or old.directions, new.drawing or old.drawing)
        message: dict[str, Any] = {}
        if new.directions and new.directions != old.directions:
            message["follow"] = new.directions
        if new.drawing and (html := new.drawing.update_from(old.drawing)):
            message["board"] = html
        if message:
            await socket.send_text(json.dumps(message))

    def _read_all(self, members: Sequence[Member]) -> Mapping[Member, News]:
        """Whoever is left out has no right to any more."""
        at = timezone.now()
        if (now := club_now(self.club_id, at)) is None:
            return {}
        current = current_among({one.login for one in members})
        admitted = [
            one
            for one in members
            if one.login in current and now.admits(one.login.user_id, to_board=one.shows_board)
        ]
        leases = {one.login: now.members[one.login.user_id].here_until for one in admitted}
        if arrived := [login for login, until in leases.items() if not until or until <= at]:
            presence.renew({self.club_id: arrived})
        known = self._board.tables if self._board else {}
        self._board = None
        if any(one.shows_board for one in admitted):
            self._board = Board(now, progress_of(now.round, known) if now.round else {}, at)
        return {one: News(directions(now, one.login), self._draw(one)) for one in admitted}

    def _read_moves(self, members: Sequence[Member]) -> Mapping[Member, News]:
        board = self._board
        if board is None or board.now.round is None:
            return self._read_all(members)
        if any(one.shows_board and one.login.user_id not in board.now.leaders for one in members):
            return self._read_all(members)
        board.tables = progress_of(board.now.round, board.tables)
        if board.is_running != any(table.is_open for table in board.tables.values()):
            return self._read_all(members)
        return {one: News(None, self._draw(one)) for one in members}

    def _draw(self, member: Member) -> Drawing | None:
        if not (member.shows_board and self._board):
            return None
        with translation.override(member.language):
            return self._board.draw(member.login.user_id, member.origin, timezone.now())


# Refreshes the clubs that have a socket here, one at a time, and renews their members' leases.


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
