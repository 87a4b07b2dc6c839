"""Long work pauses for moves, and only then."""

import math

import pytest
from django.db import transaction

from games import giving_way
from tests.support import factories as f


class Clock:
    """In place of the module `time`."""

    now = 1000.0

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(giving_way, "time", clock := Clock())
    monkeypatch.setattr(giving_way, "_moved_at", -math.inf)
    return clock


def share_of_time(clock):
    began, each = clock.now, giving_way.BEAT_SECONDS / 100
    for _ in giving_way.unhurried(range(1000)):
        clock.now += each
    return pytest.approx(1000 * each / (clock.now - began), rel=0.1)


def test_long_work_keeps_to_its_share_after_a_move_unless_it_holds_locks(transactional_db, clock):
    game = f.playing(f.guest(), "easy")
    assert share_of_time(clock) == 1
    f.play(game, lambda view: view.held)
    assert share_of_time(clock) == giving_way.SHARE
    with transaction.atomic():
        assert share_of_time(clock) == 1
    clock.now += giving_way.PLAY_SECONDS
    assert share_of_time(clock) == 1
