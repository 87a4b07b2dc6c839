"""Sockets that only listen, as a club's and the lobby's do, and the feeds that refresh them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from . import worker
from .admission import BaseConsumer
from .runtime import repeat, woken

_Member = TypeVar("_Member")
Parts = dict[str, Any]  # of what a member is shown, by name

PONG = "{}"
EVERY_SECONDS = 2.0  # for other processes, commands and time passing
SOONEST_SECONDS = 0.5
REST_TIMES = 4  # as long as a refresh took, so that a costly feed leaves the process to moves
LONGEST_PAUSE = 0.05  # between one feed's refresh and another's

running: dict[Hashable, "Feed[Any]"] = {}
_followers: defaultdict[Hashable, set["Feed[Any]"]] = defaultdict(set)


class Feed(Generic[_Member]):
    """One reading of the database serves all its sockets, and each is sent what has changed."""

    def __init__(self, key: Hashable) -> None:
        self.key = key
        self.sockets: dict[Listener[_Member], Parts] = {}  # and what each was last sent
        self._topics: set[Hashable] = set()
        self._woken = asyncio.Event()
        self._whole_due_at = 0.0

    def read(self, members: Sequence[_Member], is_whole: bool) -> Mapping[_Member, Parts]:
        """On a worker thread. Whoever is left out has no right to any more.

        Unless `is_whole`, only some of the `topics` are known to have changed.
        """
        raise NotImplementedError

    def topics(self) -> Collection[Hashable]:
        """What wakes it besides its key, as of the last reading."""
        raise NotImplementedError

    def message(self, changed: Parts, sent: Parts) -> str:
        raise NotImplementedError

    def add(self, socket: "Listener[_Member]") -> None:
        if not self.sockets:
            self.task = repeat(0, self._refresh_when_due, lambda: bool(self.sockets))
            self._follow({self.key})
        self.sockets[socket] = {}
        self._wake(self.key)

    def remove(self, socket: "Listener[_Member]") -> None:
        del self.sockets[socket]
        if not self.sockets:
            del running[self.key]
            self._follow(set())
            self._woken.set()

    def _follow(self, topics: set[Hashable]) -> None:
        for topic in topics - self._topics:
            _followers[topic].add(self)
        for topic in self._topics - topics:
            _followers[topic].remove(self)
            if not _followers[topic]:
                del _followers[topic]
        self._topics = topics

    def _wake(self, topic: Hashable) -> None:
        if topic == self.key:
            self._whole_due_at = 0
        self._woken.set()

    async def _refresh_when_due(self) -> None:
        await woken(self._woken, self._whole_due_at - time.monotonic())
        async with _turn(asyncio.get_running_loop()):
            if not self.sockets:
                return
            self._woken.clear()
            began = time.monotonic()
            if is_whole := began >= self._whole_due_at:
                self._whole_due_at = began + EVERY_SECONDS
            await self._refresh(is_whole)
            took = time.monotonic() - began
            await asyncio.sleep(min(took, LONGEST_PAUSE))
        rest = min(max(REST_TIMES * took, SOONEST_SECONDS), EVERY_SECONDS)
        await asyncio.sleep(began + rest - time.monotonic())

    async def _refresh(self, is_whole: bool) -> None:
        sockets = list(self.sockets)
        shown = await worker.clubs.run(self.read, [each.member for each in sockets], is_whole)
        if self.sockets:
            self._follow({self.key, *self.topics()})
        for socket in sockets:
            if (sent := self.sockets.get(socket)) is None:
                continue
            if (parts := shown.get(socket.member)) is None:
                await socket.login_has_ended()
            elif changed := {name: part for name, part in parts.items() if part != sent.get(name)}:
                self.sockets[socket] = sent | changed
                await socket.send_text(self.message(changed, sent))
                await asyncio.sleep(0)  # moves go between


def wake(*topics: Hashable) -> None:
    """From any thread, once a change is stored."""
    for topic in topics:
        for feed in list(_followers.get(topic, ())):
            feed.task.get_loop().call_soon_threadsafe(feed._wake, topic)


@lru_cache(maxsize=1)
def _turn(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """Feeds share the interpreter with moves, so they are never refreshed back to back."""
    return asyncio.Lock()


class Listener(BaseConsumer, Generic[_Member]):
    """It pings, and is sent JSON."""

    member: _Member
    feed: Feed[_Member] | None = None

    def admit(self) -> tuple[_Member, Feed[_Member]]:
        """On a worker thread. The feed is used unless one with its key is running already."""
        raise NotImplementedError

    async def enter(self) -> None:
        self.member, feed = await worker.connects.run(self.admit)
        await self.accept()
        self.feed = running.setdefault(feed.key, feed)
        self.feed.add(self)

    async def answer(self, text: str | None) -> None:
        await self.send_text(PONG)

    def leave(self) -> None:
        if self.feed is not None:
            self.feed.remove(self)
