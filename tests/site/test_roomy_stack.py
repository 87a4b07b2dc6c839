from concurrent.futures import ThreadPoolExecutor

import pytest

from games.roomy_stack import with_room

resource = pytest.importorskip("resource")


def dive(depth):
    return depth and dive(depth - 1)


def test_deep_calls_take_no_new_memory_each_time():
    def new_pages():
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        for _ in range(500):
            dive(600)
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    # On a thread, since the tests' own has room already.
    with ThreadPoolExecutor() as pool:
        assert pool.submit(with_room, new_pages).result() < 500
