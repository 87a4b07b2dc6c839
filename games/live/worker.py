"""The threads that touch the database for the event loop. Each keeps its connection.

Moves have threads of their own, so a crowd connecting or a slow chore never holds one up.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

from games.errors import Unavailable

_T = TypeVar("_T")


class Worker:
    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)

    def run(self, function: Callable[..., _T], *args: Any) -> "asyncio.Future[_T]":
        """`function` must be safe to repeat, as a move is by its version."""
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._executor, _call, function, args)


def _call(function: Callable[..., _T], args: tuple[Any, ...]) -> _T:
    # A kept connection dies when the database restarts, so a second try gets a fresh one.
    retry = connection.connection is not None
    try:
        return function(*args)
    except (Error, Unavailable):
        connection.close()
        if not retry:
            raise
    return _call(function, args)


# SQLite has one writer, so more threads there would only wait for each other.
moves = Worker("moves", 1 if connection.vendor == "sqlite" else 4)
connects = Worker("connects", 1)
chores = Worker("chores", 1)
