"""A teacher and their pupils' tablets, doing what their browsers would."""

import asyncio
import json
import re
from collections.abc import Callable
from random import Random
from typing import Any, Self
from urllib.parse import urlsplit

from .client import Socket, Viewer, choose, move_message
from .servers import Server
from .tablet import Page, Tablet

SECONDS_A_MOVE = 2.5


class Classroom:
    def __init__(self, server: Server, teacher: Tablet, board: Page, size: int) -> None:
        self._server, self._teacher, self._board = server, teacher, board
        self._socket_path = _found(r'data-socket-url="([^"]+)"', board)
        self._door = ""
        self._sockets: list[Socket] = []
        self.tablets = [Tablet(server) for _ in range(size)]
        self.moves = 0

    @classmethod
    async def prepare(cls, server: Server, number: int, size: int) -> Self:
        """What the teacher does the evening before."""
        teacher = Tablet(server)
        account = {"username": f"Teacher {number}", "password": "a long enough phrase"}
        await teacher.submit(await teacher.visit("/accounts/signup/"), "username", **account)
        page = await teacher.submit(await teacher.visit("/teachers/"), "is_class", name="Class")
        names = "\n".join(f"Mia {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(size))
        page = await teacher.submit(page, "Add players", names=names)
        page = await teacher.submit(page, "Add them")
        board = await teacher.visit(_found(r'href="(/clubs/\d+/board/)"', page))
        return cls(server, teacher, board, size)

    async def open_door(self) -> None:
        self._board = await self._teacher.submit(self._board, "Open the door")
        self._door = urlsplit(_found(r'id="door-link" href="([^"]+)"', self._board)).path

    async def start_when_all_are_here(self) -> None:
        socket = await self._listen(self._teacher, f"{self._socket_path}?board")
        everyone = f"{len(self.tablets)} of {len(self.tablets)} here"
        await _hear(socket, lambda news: everyone in news.get("board", ""))
        await self._teacher.submit(self._board, "Start a round")

    async def come_in(self, number: int, after: float) -> Viewer:
        """From scanning the code to seeing their cards."""
        await asyncio.sleep(after)
        tablet = self.tablets[number]
        faces = await tablet.visit(self._door)
        own = re.findall(r'id="face-(\d+)"', faces.html)[number]
        await tablet.submit(faces, "Tap your face", pupil=own)
        socket = await self._listen(tablet, self._socket_path)
        news = await _hear(socket, lambda news: bool(news.get("follow", {}).get("table")))
        socket.drop()
        table = await tablet.visit(news["follow"]["table"])
        await self._listen(tablet, self._socket_path)
        viewer = await Viewer.enter(self._server, table.path.split("/")[2], tablet.cookie)
        self._sockets.append(viewer.socket)
        return viewer

    async def play(self, viewer: Viewer, chance: Random) -> None:
        while (sight := viewer.sight).status == "playing":
            if sight.moves:
                await asyncio.sleep(chance.uniform(0, 2 * SECONDS_A_MOVE))
                await viewer.socket.send(move_message(choose(sight.moves, chance), sight.version))
                self.moves += 1
            await viewer.read_to(sight.version + 1)

    def close(self) -> None:
        for socket in self._sockets:
            socket.drop()
        for tablet in (self._teacher, *self.tablets):
            tablet.close()

    async def _listen(self, tablet: Tablet, path: str) -> Socket:
        self._sockets.append(socket := await tablet.listen(path))
        return socket


def _found(pattern: str, page: Page) -> str:
    return re.findall(pattern, page.html)[0]


async def _hear(socket: Socket, is_wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
    while not is_wanted(news := json.loads(await socket.text())):
        pass
    return news
