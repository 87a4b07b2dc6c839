import asyncio

import pytest
from django.db import OperationalError, connection, connections, transaction

from games.live import worker
from games.models import Club
from games.tools.errors import Refused

pytestmark = pytest.mark.django_db(transaction=True)


def in_one_turn(*jobs):
    async def run():
        turns = worker.TurnTakingWorker("test")
        outcomes = await asyncio.gather(*map(turns.run, jobs), return_exceptions=True)
        await turns.run(connections.close_all)
        return outcomes

    return asyncio.run(run())


@pytest.fixture(autouse=True)
def _long_turns(monkeypatch):
    monkeypatch.setattr(worker, "TURN_SECONDS", 60)


def clubs():
    return sorted(Club.objects.values_list("name", flat=True))


def test_each_job_of_a_turn_gets_its_own_outcome_after_what_it_announced():
    seen = []

    async def run_four():
        loop, turns = asyncio.get_running_loop(), worker.TurnTakingWorker("test")

        def job(number):
            worker.call_on(loop, lambda: seen.append(number))
            if number == 1:
                raise Refused("no")
            return number

        futures = [turns.run(job, number) for number in range(4)]
        futures.pop(2).cancel()  # its socket has closed
        outcomes = await asyncio.gather(*futures, return_exceptions=True)
        assert seen == [0, 1, 2, 3]
        await turns.run(connections.close_all)
        return [*map(str, outcomes), await turns.run(job, 4)]

    assert asyncio.run(run_four()) == ["0", "no", "3", 4]


def test_waiting_jobs_share_a_commit_and_none_is_announced_before_it():
    seen = []

    def job():
        seen.append("stored")
        transaction.on_commit(lambda: seen.append(connection.in_atomic_block))

    in_one_turn(job, job)
    assert seen == ["stored", "stored", False, False]


def cannot_be_stored():
    raise OperationalError("database or disk is full")


def spoils_the_transaction():
    with transaction.atomic(savepoint=False):
        Club.objects.create(name="Half")
        raise KeyError


@transaction.atomic
def is_refused():
    Club.objects.create(name="Half")
    raise Refused("no")


@pytest.mark.parametrize(
    ("job", "error"),
    [
        (cannot_be_stored, OperationalError),
        (spoils_the_transaction, KeyError),
        (is_refused, Refused),
    ],
)
def test_a_job_that_fails_takes_no_other_with_it(job, error):
    announced = []

    def make(name):
        Club.objects.create(name=name)
        transaction.on_commit(lambda: announced.append(name))

    outcomes = in_one_turn(lambda: make("A"), job, lambda: make("B"))
    assert list(map(type, outcomes)) == [type(None), error, type(None)]
    assert clubs() == announced == ["A", "B"]
