"""A scripted player on a bad network."""

import asyncio
import time
from contextlib import suppress
from random import Random

from websockets.exceptions import WebSocketException

from ..client import Sight, Socket, choose, move_message, open_socket, read_table
from .stage import Stage
from .witness import Cards, Witness, cards_after

# The chance of each, for every move.
DROP_BEFORE = DROP_AFTER = 0.015
DOUBLE = 0.1
HOLD_BACK = 0.1
NAP = 0.03
LATE_BY = 3  # moves, at most
RETRY_SECONDS = 0.3
THINK_SECONDS = 0.5  # on average, while kills remain

DROPPED = "sockets dropped by their clients"
DOUBLED = "messages doubled"
LATE = "messages sent late"
NAPS = "turns slept through"
OPENED = "sockets opened"
FIGURES = (OPENED, DROPPED, DOUBLED, LATE, NAPS)


class Player:
    """It never asks twice on one socket, so a push that goes missing stalls its game."""

    def __init__(self, stage: Stage, witness: Witness, chance: Random) -> None:
        self._stage, self._witness, self._chance = stage, witness, chance
        self._counts = stage.counts
        self._site = chance.choice(stage.sites)
        self._held_back: list[tuple[int, str]] = []  # with the version at which each goes out

    async def play(self, code: str, cookie: str) -> None:
        """Until it sees the game end. The caller bounds the time."""
        while await self._arrive():
            at_least = self._witness.newest
            # The server may be down.
            with suppress(OSError, WebSocketException):
                socket = await open_socket(self._site, f"/ws/t/{code}/", cookie)
                self._counts[OPENED] += 1
                try:
                    if await self._follow(socket, at_least):
                        return
                finally:
                    socket.drop()
                    # It waits for that one if it is down, so tables stay spread over both.
                    self._site = self._chance.choice(self._stage.sites)
            await asyncio.sleep(self._chance.uniform(0, 2 * RETRY_SECONDS))

    async def _arrive(self) -> bool:
        """False if there is nothing to come back to."""
        return True

    async def _walks_off(self, sight: Sight) -> bool:
        return False

    async def _follow(self, socket: Socket, at_least: int) -> bool:
        """True at the end of the game, and False to drop the socket."""
        table: Cards = {}
        answered = -1
        while True:
            message = await socket.text()
            table = cards_after(message, table)
            if not (sight := read_table(message)):
                continue
            if sight.version > self._witness.newest:
                self._stage.progress_at = time.monotonic()
            self._witness.saw(sight.version, table, at_least)
            at_least = max(at_least, sight.version)
            if sight.status != "playing":
                self._witness.is_over = True
                return True
            await self._send_late(socket, sight.version)
            if await self._walks_off(sight):
                return False
            if sight.moves and sight.version > answered:
                answered = sight.version
                can_nap = self._witness.plan.turn_seconds and "draw" in sight.moves
                if can_nap and self._happens(NAP, NAPS):
                    continue
                if self._happens(DROP_BEFORE, DROPPED):
                    return False
                await self._move(socket, sight.moves, sight.version)
                if self._happens(DROP_AFTER, DROPPED):
                    return False

    async def _move(self, socket: Socket, moves: list[str], version: int) -> None:
        if self._stage.is_under_fire:
            await asyncio.sleep(self._chance.uniform(0, 2 * THINK_SECONDS))
        move = choose(moves, self._chance)
        self._witness.sent[version].add(move)
        await socket.send(move_message(move, version))
        self._stage.note_move(self._site)
        if self._happens(DOUBLE, DOUBLED):
            await socket.send(move_message(move, version))
        if self._chance.random() < HOLD_BACK:
            # Perhaps another move than the one made. It is sent too late to count.
            late = move_message(self._chance.choice(moves), version)
            self._held_back.append((version + self._chance.randint(1, LATE_BY), late))

    async def _send_late(self, socket: Socket, version: int) -> None:
        for held in [held for held in self._held_back if held[0] <= version]:
            self._held_back.remove(held)
            await socket.send(held[1])
            self._counts[LATE] += 1

    def _happens(self, chance: float, count: str) -> bool:
        happens = self._chance.random() < chance
        self._counts[count] += happens
        return happens
