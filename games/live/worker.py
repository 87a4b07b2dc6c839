"""The threads that touch the database for the event loop. Each keeps its connection.

Moves have threads of their own, so a crowd connecting or a slow chore never holds one up.
"""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.db import DatabaseError, Error, connection, transaction

from games.tools.errors import Unavailable

_T = TypeVar("_T")
_Job = tuple["asyncio.Future[Any]", Callable[..., Any], tuple[Any, ...]]

TURN_SECONDS = 0.01
DEAD_CONNECTION_SECONDS = 1  # a slower failure was a wait, and a second try would double it

_turn = threading.local()


class Worker:
    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)

    def run(self, function: Callable[..., _T], *args: Any) -> "asyncio.Future[_T]":
        """`function` must be safe to repeat, as a move is by its version."""
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._executor, _call, function, args)


class TurnTakingWorker(Worker):
    """One thread, which takes turns with the loop: it does the waiting jobs, then hands over.

    SQLite lets go of the interpreter at every step, so two busy threads would pass it back and
    forth many times in each move, at nearly the cost of the move itself.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name, 1)
        self._jobs: deque[_Job] = deque()
        self._turns: asyncio.Task[None] | None = None

    def run(self, function: Callable[..., _T], *args: Any) -> "asyncio.Future[_T]":
        loop = asyncio.get_running_loop()
        future = loop.create_future()
        self._jobs.append((future, function, args))
        if self._turns is None or self._turns.done():
            self._turns = loop.create_task(self._take_turns())
        return future

    async def wait_until_idle(self, seconds: float) -> None:
        turns = self._turns
        if turns and not turns.done() and turns.get_loop() is asyncio.get_running_loop():
            await asyncio.wait([turns], timeout=seconds)

    async def _take_turns(self) -> None:
        loop = asyncio.get_running_loop()
        while self._jobs:
            for callback in await loop.run_in_executor(self._executor, self._work):
                callback()
            if self._jobs:
                await asyncio.sleep(0)  # for the loop to send what this turn announced

    def _work(self) -> list[Callable[[], None]]:
        callbacks: list[Callable[[], None]] = []
        _turn.callbacks, ends_at = callbacks, time.monotonic() + TURN_SECONDS
        done: list[_Job] = []
        if len(self._jobs) > 1:
            with suppress(Exception):
                settling = self._together(done, ends_at)
                return callbacks + settling
        # Each alone, so that one that cannot be stored takes no other with it.
        for future, function, args in done or [self._jobs.popleft()]:
            callbacks.append(_outcome(future, partial(_call, function, args)))
        return callbacks

    def _together(self, done: list[_Job], ends_at: float) -> list[Callable[[], None]]:
        """In one transaction, since waiting for the disk takes longer than a move."""
        settling = []
        with transaction.atomic():
            while self._jobs and time.monotonic() < ends_at:
                done.append(job := self._jobs.popleft())
                future, function, args = job
                settling.append(_outcome(future, partial(function, *args), Error, Unavailable))
                if transaction.get_rollback():
                    raise DatabaseError("A job has spoilt the transaction.")
        return settling


def call_on(loop: asyncio.AbstractEventLoop, callback: Callable[[], None]) -> None:
    """From any thread. From one that takes turns, it waits for the end of the turn."""
    if hasattr(_turn, "callbacks"):
        _turn.callbacks.append(callback)
    else:
        loop.call_soon_threadsafe(callback)


def _outcome(
    future: "asyncio.Future[Any]", job: Callable[[], Any], *let_through: type[Exception]
) -> Callable[[], None]:
    """Does the job, and gives what tells the loop of it."""
    try:
        return partial(_settle, future, future.set_result, job())
    except let_through:
        raise
    except Exception as error:
        return partial(_settle, future, future.set_exception, error)


def _settle(future: "asyncio.Future[Any]", settle: Callable[[Any], None], outcome: object) -> None:
    if not future.cancelled():
        settle(outcome)


def _call(function: Callable[..., _T], args: tuple[Any, ...]) -> _T:
    # A kept connection dies when the database restarts, so a second try gets a fresh one.
    retry, began = connection.connection is not None, time.monotonic()
    try:
        return function(*args)
    except (Error, Unavailable):
        connection.close()
        if not retry or time.monotonic() - began > DEAD_CONNECTION_SECONDS:
            raise
    return _call(function, args)


# SQLite has one writer, so more threads there would only wait for each other.
moves = TurnTakingWorker("moves") if connection.vendor == "sqlite" else Worker("moves", 4)
connects = Worker("connects", 1)
chores = Worker("chores", 1)
alerts = Worker("alerts", 1)
clubs = Worker("clubs", 1)
