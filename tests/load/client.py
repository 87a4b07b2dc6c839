"""Sockets that know only the public surface: `#table-state` and the `move` buttons."""

import asyncio
import json
import re
import time
from collections.abc import Iterable, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple, Self, cast

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from .plans import Dealt
from .servers import HOST, Server

ANSWER_SECONDS = 60
OPENING_AT_ONCE = 25
# Seats take these by turns, so that no two neighbours can share a render.
LANGUAGES = ("en", "es")
_STATE = re.compile(r'id="table-state" data-status="(\w+)" data-version="(\d+)"')
_MOVE = re.compile(r'name="move" value="([^"]+)"')


class Sight(NamedTuple):
    status: str
    version: int
    moves: list[str]


def read_table(html: str) -> Sight | None:
    state = _STATE.search(html)
    return Sight(state[1], int(state[2]), _MOVE.findall(html)) if state else None


def choose(moves: Sequence[str], chance: Random) -> str:
    """Any move that gets on with the game."""
    for kind in ("place", "take", "steal"):
        if useful := [move for move in moves if move.startswith(kind)]:
            return chance.choice(useful)
    return moves[0]


def move_message(move: str, version: int) -> str:
    return json.dumps({"move": move, "version": str(version)})


class Socket(ClientConnection):
    bytes_received = 0  # as they came off the wire

    def data_received(self, data: bytes) -> None:
        self.bytes_received += len(data)
        super().data_received(data)

    async def text(self) -> str:
        return await self.recv(decode=True)

    def drop(self) -> None:
        """With no goodbye, as in a tunnel."""
        self.transport.abort()


async def open_socket(server: Server, path: str, cookie: str = "", language: str = "en") -> Socket:
    connection = await connect(
        f"ws://{HOST}:{server.port}{path}",
        origin=Origin(f"http://{HOST}:{server.port}"),
        additional_headers={"Accept-Language": language} | ({"Cookie": cookie} if cookie else {}),
        create_connection=Socket,
        proxy=None,
        open_timeout=ANSWER_SECONDS,
        ping_interval=None,  # browsers answer pings, and send none
        max_queue=None,
    )
    return cast(Socket, connection)


class Viewer:
    """A player, or with no cookie a watcher."""

    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self.sight = Sight("", -1, [])

    @classmethod
    async def enter(cls, server: Server, code: str, cookie: str, language: str = "en") -> Self:
        viewer = cls(await open_socket(server, f"/ws/t/{code}/", cookie, language))
        async with asyncio.timeout(ANSWER_SECONDS):
            await viewer.read_to(0)
        return viewer

    async def read_to(self, version: int) -> None:
        while self.sight.version < version:
            self.sight = read_table(await self.socket.text()) or self.sight


class Table:
    """Everyone at one game. The same deal is played the same way in every run."""

    def __init__(self, viewers: Sequence[Viewer], deal: int) -> None:
        self.viewers = viewers
        self.sockets = [viewer.socket for viewer in viewers]
        self._chance = Random(deal)

    @classmethod
    async def open(cls, server: Server, dealt: Dealt, watchers: int = 0) -> Self:
        people = [*zip(dealt.cookies, cycle(LANGUAGES)), *[("", "en")] * watchers]
        return cls([await Viewer.enter(server, dealt.code, *each) for each in people], dealt.deal)

    @property
    def is_over(self) -> bool:
        return self.viewers[0].sight.status != "playing"

    async def step(self) -> float:
        """Make a move. Returns the seconds until all the others had it."""
        [mover] = [viewer for viewer in self.viewers if viewer.sight.moves]
        _, version, moves = mover.sight
        async with asyncio.timeout(ANSWER_SECONDS):
            sent_at = time.perf_counter()
            await mover.socket.send(move_message(choose(moves, self._chance), version))
            for viewer in self.viewers:
                if viewer is not mover:
                    await viewer.read_to(version + 1)
            seconds = time.perf_counter() - sent_at
            await mover.read_to(version + 1)
        return seconds


class EchoGroup:
    """The floor's table. It is over when it has no echoes left."""

    def __init__(self, sockets: list[Socket]) -> None:
        self.sockets = sockets
        self.echoes_left = 0

    @classmethod
    async def open(cls, server: Server, number: int, size: int = 2) -> Self:
        return cls([await open_socket(server, f"/group{number}/") for _ in range(size)])

    @property
    def is_over(self) -> bool:
        return self.echoes_left <= 0

    async def step(self) -> float:
        self.echoes_left -= 1
        sender, *others = self.sockets
        async with asyncio.timeout(ANSWER_SECONDS):
            sent_at = time.perf_counter()
            await sender.send(move_message("place 7", self.echoes_left))
            for socket in others:
                await socket.text()
            seconds = time.perf_counter() - sent_at
            await sender.text()
        return seconds


async def open_tables(server: Server, dealt: Sequence[Dealt]) -> list[Table]:
    tables: list[Table] = []
    for start in range(0, len(dealt), OPENING_AT_ONCE):
        batch = dealt[start : start + OPENING_AT_ONCE]
        tables += await asyncio.gather(*(Table.open(server, table) for table in batch))
    return tables


def drop_all(tables: Iterable[Table | EchoGroup]) -> None:
    for table in tables:
        for socket in table.sockets:
            socket.drop()
