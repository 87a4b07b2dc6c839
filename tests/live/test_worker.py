import asyncio

from games.errors import Refused
from games.live import worker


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
        return [*map(str, outcomes), await turns.run(job, 4)]

    assert asyncio.run(run_four()) == ["0", "no", "3", 4]
