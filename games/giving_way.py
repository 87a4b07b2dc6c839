"""While moves are being made, long work keeps to a share of the process's time.

A move lets go of the interpreter at every statement and every send. Beside a busy thread it must
wait to get it back each time, which makes it many times slower.
"""

import math
import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.db import connection
from django.db.models import QuerySet

_T = TypeVar("_T")

SHARE = 0.25
PLAY_SECONDS = 5  # after a move, the next is expected for this long
BEAT_SECONDS = 0.004
ROWS_AT_ONCE = 100  # few enough to read within a beat's share

_moved_at = -math.inf


def note_move(**signal: object) -> None:
    """Listens for `move_made`."""
    global _moved_at
    _moved_at = time.perf_counter()


def is_play_going_on() -> bool:
    return time.perf_counter() - _moved_at < PLAY_SECONDS


def unhurried(items: Iterable[_T]) -> Iterator[_T]:
    """The items, with pauses between them. Never in a transaction, whose locks a move may need.

    Work is done in the first share of each beat of the clock, so all threads pause together.
    """
    for item in items:
        gone = time.perf_counter() % BEAT_SECONDS
        if gone > SHARE * BEAT_SECONDS and is_play_going_on() and not connection.in_atomic_block:
            time.sleep(BEAT_SECONDS - gone)
        yield item


def rows_of(query: "QuerySet[Any, _T]") -> Iterator[_T]:
    """A long query's rows, unhurried."""
    return unhurried(query.iterator(ROWS_AT_ONCE))
