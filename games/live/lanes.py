"""On SQLite, pages, new sockets, presence and boards take turns, and give way to moves.

Nothing there waits for a network. Threads side by side only fight over the interpreter, and one
that holds the write lock meanwhile keeps every move waiting.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from . import worker

_T = TypeVar("_T")

GIVE_WAY_SECONDS = 0.05  # a steady stream of moves must not stop everything else
TURN_SECONDS = 0.2  # a job that takes longer, as a large download does, goes on beside the next


class _Queues:
    def __init__(self) -> None:
        self.lanes: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.turn = asyncio.Lock()


async def in_turn(lane: str, start: Callable[[], "asyncio.Future[_T]"]) -> _T:
    """Each lane has one job in the queue, so a crowd in one holds up no other."""
    if not isinstance(worker.moves, worker.TurnTakingWorker):
        return await start()
    queues = _queues(asyncio.get_running_loop())
    async with queues.lanes[lane], queues.turn:
        await give_way()
        job = start()
        try:
            await asyncio.wait([job], timeout=TURN_SECONDS)
        except asyncio.CancelledError:
            job.cancel()  # as awaiting it would
            raise
    return await job


async def give_way() -> None:
    """Before a long render on the loop, which would make a move under way many times slower."""
    if isinstance(worker.moves, worker.TurnTakingWorker):
        await worker.moves.wait_until_idle(GIVE_WAY_SECONDS)


@lru_cache(maxsize=1)
def _queues(loop: asyncio.AbstractEventLoop) -> _Queues:
    return _Queues()
