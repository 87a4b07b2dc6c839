import asyncio
import threading
from functools import partial

import pytest
from django.db import OperationalError, connection, connections, transaction

from games.live import worker
from games.models import Club
from games.tools.errors import Refused

pytestmark = pytest.mark.django_db(transaction=True)


def in_one_batch(*jobs, cancelled=None):
    """They queue up behind a job that is under way."""
    has_begun, may_end = threading.Event(), threading.Event()

    async def run():
        batches = worker.BatchWorker("test")
        first = batches.run(lambda: (has_begun.set(), may_end.wait(30)))
        assert has_begun.wait(30)
        futures = list(map(batches.run, jobs))
        if cancelled is not None:
            futures.pop(cancelled).cancel()
            await asyncio.sleep(0)
        may_end.set()
        _, *outcomes = await asyncio.gather(first, *futures, return_exceptions=True)
        await batches.run(connections.close_all)
        return outcomes

    return asyncio.run(run())


def clubs():
    return sorted(Club.objects.values_list("name", flat=True))


def test_each_job_gets_its_own_outcome_and_one_whose_socket_has_closed_is_left_out():
    seen = []

    def job(number):
        seen.append(number)
        if number == 1:
            raise Refused("no")
        return number

    outcomes = in_one_batch(*(partial(job, number) for number in range(4)), cancelled=2)
    assert list(map(str, outcomes)) == ["0", "no", "3"]
    assert seen == [0, 1, 3]


def test_waiting_jobs_share_a_commit_and_none_is_announced_before_it():
    seen = []

    def job():
        seen.append("stored")
        transaction.on_commit(lambda: seen.append(connection.in_atomic_block))

    in_one_batch(job, job)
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

    outcomes = in_one_batch(lambda: make("A"), job, lambda: make("B"))
    assert list(map(type, outcomes)) == [type(None), error, type(None)]
    assert clubs() == announced == ["A", "B"]
