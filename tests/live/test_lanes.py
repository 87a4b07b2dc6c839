"""Who goes first on SQLite. The waits are made endless, so that only the order is tested."""

import asyncio
from threading import Event

import pytest

from games.live import lanes, worker


@pytest.fixture(autouse=True)
def _on_sqlite(monkeypatch):
    monkeypatch.setattr(worker, "moves", worker.TurnTakingWorker("test"))
    monkeypatch.setattr(lanes, "GIVE_WAY_SECONDS", 3600)
    monkeypatch.setattr(lanes, "TURN_SECONDS", 3600)


def job(lane, work):
    return asyncio.create_task(lanes.in_turn(lane, lambda: asyncio.ensure_future(work())))


def run(story):
    return asyncio.run(asyncio.wait_for(story(), 30))


def test_a_crowd_in_one_lane_holds_up_no_other():
    order = []

    def noting(name):
        async def work():
            order.append(name)

        return work

    async def story():
        crowd = [job("sockets", noting("socket")) for _ in range(5)]
        await asyncio.gather(*crowd, job("pages", noting("page")))

    run(story)
    assert order == ["socket", "page", *["socket"] * 4]


def test_a_page_waits_for_a_move_that_is_being_made():
    may_end = Event()

    async def story():
        move = worker.moves.run(may_end.wait, 30)

        async def page():
            return move.done()

        waiting = job("pages", page)
        asyncio.get_running_loop().call_soon(may_end.set)
        return await waiting

    assert run(story)


def test_neither_a_stuck_move_nor_a_slow_page_stops_the_next_page(monkeypatch):
    monkeypatch.setattr(lanes, "GIVE_WAY_SECONDS", 0)
    monkeypatch.setattr(lanes, "TURN_SECONDS", 0)
    next_is_made = Event()

    async def story():
        async def next_page():
            next_is_made.set()

        move = worker.moves.run(next_is_made.wait, 20)
        slow = job("pages", lambda: asyncio.to_thread(next_is_made.wait, 20))
        return await asyncio.gather(move, slow, job("pages", next_page))

    assert run(story) == [True, True, None]


def test_a_job_that_fails_or_is_given_up_frees_the_turn():
    async def story():
        started = asyncio.Event()

        async def endless():
            started.set()
            await asyncio.Event().wait()

        async def failing():
            raise LookupError

        async def sound():
            return "made"

        given_up, *others = (job("pages", work) for work in (endless, failing, sound))
        await started.wait()
        given_up.cancel()
        return await asyncio.gather(*others, return_exceptions=True)

    failure, page = run(story)
    assert (type(failure), page) == (LookupError, "made")


def test_a_job_is_given_up_with_whoever_waits_for_it():
    """Or it would be done for nobody, and its refusal logged as a fault."""

    async def story():
        started, queued = asyncio.Event(), asyncio.get_running_loop().create_future()

        def start():
            started.set()
            return queued

        waiting = asyncio.create_task(lanes.in_turn("sockets", start))
        await started.wait()
        waiting.cancel()
        await asyncio.wait([waiting])
        return queued.cancelled()

    assert run(story)
