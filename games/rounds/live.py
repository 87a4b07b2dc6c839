"""A club's socket, which tells its members where to be and shows its leaders the board."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.dispatch import receiver
from django.urls import path
from django.utils import timezone, translation

from games.clubs.queries import club_of_leader, club_of_member
from games.clubs.services import presence
from games.clubs.signals import club_changed
from games.live import runtime, worker
from games.live.listener import Feed, Listener, Parts, running, wake
from games.people.queries.sessions import Login, current_among, person_on_socket
from games.rounds.services.cups import advance_cups

from .display import ClubBoard, directions
from .queries import club_now, progress_of

RENEW_SECONDS = presence.SOCKET_LEASE.total_seconds() / 5
CUPS_SECONDS = 2


class Member(NamedTuple):
    login: Login
    language: str
    origin: str
    shows_board: bool


class ClubConsumer(Listener[Member]):
    def admit(self) -> tuple[Member, "ClubFeed"]:
        sent = self.handshake
        club_id, shows_board = sent.route["club_id"], sent.query == b"board"
        user, login = person_on_socket(sent.cookies)
        (club_of_leader if shows_board else club_of_member)(club_id, user)
        assert login is not None
        return Member(login, sent.language, sent.origin, shows_board), ClubFeed(club_id)


class ClubFeed(Feed[Member]):
    def __init__(self, club_id: int) -> None:
        super().__init__(("club", club_id))
        self.club_id = club_id
        self._board: ClubBoard | None = None

    def read(self, members: Sequence[Member], is_whole: bool) -> Mapping[Member, Parts]:
        return self._read_all(members) if is_whole else self._read_moves(members)

    def topics(self) -> list[str]:
        return [table.code for table in self._board.tables.values()] if self._board else []

    def message(self, changed: Parts, sent: Parts) -> str:
        if "board" in changed:
            changed = changed | {"board": changed["board"].update_from(sent.get("board"))}
        return json.dumps(changed)

    def _read_all(self, members: Sequence[Member]) -> Mapping[Member, Parts]:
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
            self._board = ClubBoard(now, progress_of(now.round, known) if now.round else {}, at)
        return {one: {"follow": directions(now, one.login), **self._draw(one)} for one in admitted}

    def _read_moves(self, members: Sequence[Member]) -> Mapping[Member, Parts]:
        board = self._board
        if board is None or board.now.round is None:
            return self._read_all(members)
        if any(one.shows_board and one.login.user_id not in board.now.leaders for one in members):
            return self._read_all(members)
        board.tables = progress_of(board.now.round, board.tables)
        if board.is_running != any(table.is_open for table in board.tables.values()):
            return self._read_all(members)
        return {one: self._draw(one) for one in members}

    def _draw(self, member: Member) -> Parts:
        if not (member.shows_board and self._board):
            return {}
        with translation.override(member.language):
            return {"board": self._board.draw(member.login.user_id, member.origin, timezone.now())}


urlpatterns: list[Any] = [
    path("ws/clubs/<int:club_id>/", ClubConsumer.as_asgi(), name="club"),  # type: ignore[arg-type]
]


@receiver(club_changed)
def _on_change(club_id: int, **signal: Any) -> None:
    wake(("club", club_id))


@runtime.on_start
def _start() -> None:
    runtime.repeat(RENEW_SECONDS, _renew_leases)
    runtime.chore(CUPS_SECONDS, advance_cups)


async def _renew_leases() -> None:
    feeds = [feed for feed in running.values() if isinstance(feed, ClubFeed)]
    if logins := {feed.club_id: {each.member.login for each in feed.sockets} for feed in feeds}:
        await worker.clubs.run(presence.renew, logins)
