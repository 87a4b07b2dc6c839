"""Carries changes to the rooms: to this process's first, and then through Redis to the others'.

Every process hears every change, in batches, and keeps those that it has a room for. Redis may
lose a batch, and a command cannot reach a lone process, so `catch_up` compares every room with the
database now and then.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import Error
from django.utils import timezone

from games.live import worker
from games.people.queries.sessions import current_among
from games.tables.queries.table import Position, Table, load_table, stored_revisions
from games.tables.services import presence, quick_match
from games.tables.services.presence import Visit
from games.tables.signals import move_made, reacted, sounded, table_changed
from games.tools.errors import NoSuchTable

from .room import Room

logger = logging.getLogger(__name__)


LAYER_TIMEOUT = 1.0
LAYER_REST = 2.0  # after a failure, so that a dead layer slows nothing down
BATCH_SECONDS = 0.02  # between two messages to Redis. One costs more than a move's own delivery
GROUP = "tables"

Message = dict[str, Any]


class Hub:
    def __init__(self, on_due: Callable[[float], None]) -> None:
        """`on_due` is told when a changed table next needs the scheduler."""
        self.rooms: dict[str, Room] = {}
        self._on_due = on_due
        self._loop = asyncio.get_running_loop()
        self._for_here: asyncio.Queue[Message] = asyncio.Queue()
        self._for_others: asyncio.Queue[Message] = asyncio.Queue()
        self._layer: Any = get_channel_layer()
        self._is_shared = not isinstance(self._layer, InMemoryChannelLayer)
        self._channel: str | None = None
        self._resting_until = 0.0
        self._echo = asyncio.Event()
        move_made.connect(self._on_move)
        table_changed.connect(self._on_change)
        reacted.connect(self._on_reaction)
        sounded.connect(self._on_sounds)

    def close(self) -> None:
        move_made.disconnect(self._on_move)
        table_changed.disconnect(self._on_change)
        reacted.disconnect(self._on_reaction)
        sounded.disconnect(self._on_sounds)

    def open_room(self, code: str) -> Room:
        """Open it first and load the table after, so that no move falls between the two."""
        room = self.rooms.setdefault(code, Room(code))
        room.arriving += 1
        return room

    def close_if_empty(self, room: Room) -> None:
        if room.is_empty and self.rooms.get(room.code) is room:
            del self.rooms[room.code]

    async def deliver_forever(self) -> None:
        while True:
            message = await self._for_here.get()
            await self._deliver(message)
            if self._is_shared:
                self._for_others.put_nowait(message)

    async def publish_forever(self) -> None:
        while True:
            messages = [await self._for_others.get()]
            await asyncio.sleep(0)  # the sockets here are written to first
            messages += [self._for_others.get_nowait() for _ in range(self._for_others.qsize())]
            batch = {"type": "changes", "from": self._channel, "all": list(map(_packed, messages))}
            await self._try(self._layer.group_send, GROUP, batch)
            await asyncio.sleep(BATCH_SECONDS)

    async def listen_forever(self) -> None:
        while self._channel is None:
            if not await self._try(self._open_channel):
                await asyncio.sleep(LAYER_REST)
        while True:
            batch = await self._layer.receive(self._channel)
            if batch["type"] == "echo":
                self._echo.set()
            elif batch["from"] != self._channel:
                for message in batch["all"]:
                    await self._deliver(message)

    async def catch_up(self) -> None:
        rooms = {room.table.id: room for room in self.rooms.values() if room.table}
        stored = await worker.chores.run(stored_revisions, list(rooms)) if rooms else {}
        # Asked one at a time, since the news of most changes has arrived meanwhile.
        for game_id, room in rooms.items():
            if game_id not in stored:
                await room.close()
            elif room.is_behind(stored[game_id]):
                with suppress(NoSuchTable):
                    table = await worker.chores.run(load_table, room.code)
                    await self._deliver(_table_message(table))

    async def ask_again(self) -> None:
        """A guarded table lets go of those who may no longer see it, even if nobody moves."""
        rooms = list(self.rooms.values())
        guarded = {socket: socket.login for room in rooms for socket in room.guarded_sockets()}
        if logins := set(filter(None, guarded.values())):
            current = await worker.chores.run(current_among, logins)
            for socket, login in guarded.items():
                if login and login not in current:
                    await socket.login_has_ended()
        for room in rooms:
            await room.ask_about_watchers()

    async def layer_works(self) -> bool:
        self._echo.clear()

        async def round_trip() -> None:
            await self._layer.send(self._channel, {"type": "echo"})
            await self._echo.wait()

        return self._channel is not None and await self._try(round_trip)

    def _on_move(self, code: str, position: Position, **_: Any) -> None:
        message = {"type": "move", "code": code, "revision": position.revision, "body": position}
        self._loop.call_soon_threadsafe(self._post, message, position.due_at)

    def _on_change(self, table: Table, **_: Any) -> None:
        self._loop.call_soon_threadsafe(self._post, _table_message(table), table.due_at)

    def _on_reaction(
        self, code: str, seat: int, reaction: str, not_for: list[int], **_: Any
    ) -> None:
        message = {"type": "reaction", "code": code, "body": [seat, reaction, not_for]}
        self._loop.call_soon_threadsafe(self._post, message, None)

    def _on_sounds(self, code: str, network: str, **_: Any) -> None:
        message = {"type": "sounds", "code": code, "body": network}
        self._loop.call_soon_threadsafe(self._post, message, None)

    def _post(self, message: Message, due_at: float | None) -> None:
        self._for_here.put_nowait(message)
        if due_at is not None:
            self._on_due(due_at)

    async def _open_channel(self) -> None:
        channel = await self._layer.new_channel()
        if self._is_shared:
            await self._layer.group_add(GROUP, channel)
        self._channel = channel

    async def _deliver(self, message: Message) -> None:
        room = self.rooms.get(message["code"])
        if room is None:
            return
        try:
            body = message["body"]
            if message["type"] == "reaction":
                await room.show_reaction(*body)
            elif message["type"] == "sounds":
                await room.hush(body)
            elif room.is_behind(message["revision"]):
                await room.update(await _table_in(message, room))
        except (Error, NoSuchTable):
            pass  # `catch_up` sees to it
        except Exception:
            logger.exception("Table %s could not be shown", room.code)

    async def _try(self, call: Callable[..., Awaitable[object]], *args: object) -> bool:
        if time.monotonic() < self._resting_until:
            return False
        try:
            async with asyncio.timeout(LAYER_TIMEOUT):
                await call(*args)
        except Exception as error:
            logger.warning("The channel layer is not working: %r", error)
            self._resting_until = time.monotonic() + LAYER_REST
            return False
        return True


def _table_message(table: Table) -> Message:
    return {"type": "table", "code": table.setup.code, "revision": table.revision, "body": table}


def _packed(message: Message) -> Message:
    body = message["body"]
    return message | {"body": body.packed()} if isinstance(body, Position | Table) else message


async def _table_in(message: Message, room: Room) -> Table:
    body = message["body"]
    if message["type"] == "table":
        return body if isinstance(body, Table) else Table.unpacked(body)
    if room.table is None or room.table.revision != message["revision"] - 1:
        # A move builds on the revision before it, which was lost or has been overtaken.
        return await worker.connects.run(load_table, room.code)
    return room.table.after(body if isinstance(body, Position) else Position.unpacked(body))


# Keeps this process's presence leases in step with its sockets.


EVERY_SECONDS = 1.0
RENEW_SECONDS = presence.LEASE.total_seconds() / 3
RELOAD_GRACE = 2.0  # a reload should not flash "away" at everyone


class PresenceKeeper:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._source = secrets.token_hex(8)
        self._leased: set[Visit] = set()
        self._missing_since: dict[Visit, float] = {}
        self._renewed_at = time.monotonic()
        self._looked_away: set[Visit] = set()
        self._is_urgent = asyncio.Event()

    def looked_away(self, visit: Visit) -> None:
        """With no grace, for someone who could be dealt in at any moment."""
        self._looked_away.add(visit)
        self._is_urgent.set()

    async def update(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(EVERY_SECONDS):
                await self._is_urgent.wait()
        self._is_urgent.clear()
        clock = time.monotonic()
        here = {visit for room in self._hub.rooms.values() for visit in room.visits(clock)}
        self._missing_since = {v: self._missing_since.get(v, clock) for v in self._leased - here}
        arrived = here - self._leased
        gone = {v for v, since in self._missing_since.items() if clock - since >= RELOAD_GRACE}
        gone, self._looked_away = gone | (self._looked_away - here), set()
        if clock - self._renewed_at >= RENEW_SECONDS:
            renewed = await worker.chores.run(presence.renew, self._source, timezone.now())
            self._renewed_at = clock
            if renewed < len(self._leased):  # some lapsed, as when the database was down
                arrived = here
        if arrived or gone:
            news = self._source, arrived, gone
            await worker.chores.run(presence.update, *news, timezone.now())
            self._leased = (self._leased | arrived) - gone
        await worker.chores.run(_act_on_leases)


def _act_on_leases() -> None:
    presence.sweep(timezone.now())
    quick_match.pair_waiting(timezone.now())
