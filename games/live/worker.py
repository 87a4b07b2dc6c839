"""The queues of work that the event loop hands to threads. Each thread keeps its connection.

Each kind of work has a queue and threads of its own, so a crowd of one kind holds up no other.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.db import DatabaseError, Error, connection, transaction

from games.tools.errors import Unavailable

_T = TypeVar("_T")
_Job = tuple[Future[Any], Callable[[], Any]]

BATCH_JOBS = 32
DEAD_CONNECTION_SECONDS = 1  # a slower failure was a wait, and a second try would double it


class Worker:
    def __init__(self, name: str, threads: int = 1) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)

    def run(self, function: Callable[..., _T], *args: Any) -> asyncio.Future[_T]:
        """`function` must be safe to repeat, as a move is by its version."""
        return asyncio.wrap_future(self._executor.submit(_call, partial(function, *args)))


class BatchWorker(Worker):
    """Jobs that are waiting together share a commit, which takes longer than a move."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._waiting: deque[_Job] = deque()

    def run(self, function: Callable[..., _T], *args: Any) -> asyncio.Future[_T]:
        future: Future[_T] = Future()
        self._waiting.append((future, partial(function, *args)))
        self._executor.submit(self._work)
        return asyncio.wrap_future(future)

    def _work(self) -> None:
        taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), BATCH_JOBS))]
        jobs = [(future, job) for future, job in taken if future.set_running_or_notify_cancel()]
        if len(jobs) > 1:
            with suppress(Exception):
                return _together(jobs)
        # Each alone, so that one that cannot be stored takes no other with it.
        for future, job in jobs:
            try:
                future.set_result(_call(job))
            except Exception as error:
                future.set_exception(error)
        return None


def _together(jobs: list[_Job]) -> None:
    """Nobody hears an outcome until all are stored."""
    outcomes = []
    with transaction.atomic():
        for future, job in jobs:
            try:
                outcomes.append(partial(future.set_result, job()))
            except (Error, Unavailable):
                raise
            except Exception as error:
                outcomes.append(partial(future.set_exception, error))
            if transaction.get_rollback():
                raise DatabaseError("A job has spoilt the transaction.")
    for tell in outcomes:
        tell()


def _call(job: Callable[[], _T]) -> _T:
    # A kept connection dies when the database restarts, so a second try gets a fresh one.
    retry, began = connection.connection is not None, time.monotonic()
    try:
        return job()
    except (Error, Unavailable):
        connection.close()
        if not retry or time.monotonic() - began > DEAD_CONNECTION_SECONDS:
            raise
    return _call(job)


# SQLite has one writer, so more threads would only wait. On PostgreSQL a batch could deadlock.
moves = BatchWorker("moves") if connection.vendor == "sqlite" else Worker("moves", 4)
connects = Worker("connects")
chores = Worker("chores")
alerts = Worker("alerts")
clubs = Worker("clubs")
