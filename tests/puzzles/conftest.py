from datetime import UTC, datetime

import pytest
from django.utils import timezone

from tests.puzzles.support import DAY


@pytest.fixture
def clock(db, monkeypatch):
    """Sets the time, in UTC. It starts at noon on DAY."""

    def set_to(day, hour=12, minute=0):
        now = datetime(day.year, day.month, day.day, hour, minute, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)

    set_to(DAY)
    return set_to
