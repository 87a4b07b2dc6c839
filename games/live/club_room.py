"""The sockets of one club in one process, and what each was last sent."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from django.utils import timezone, translation

from games.display.club_board import Board, Drawing
from games.display.following import directions
from games.queries.people.sessions import Login, current_among
from games.queries.rounds.board import progress_of
from games.queries.rounds.following import club_now
from games.services.clubs import presence

from . import worker
from .lanes import in_turn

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
