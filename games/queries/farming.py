"""The daily cap on counted games among the same people."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import combinations

from games import periods
from games.models import Opponents, Result

DAILY_CAP = 10


def have_reached_daily_cap(players: Collection[int], now: datetime) -> bool:
    """Whether any two of these users have had their counted games together today.

    It goes by pairs, so that adding a third player does not start the count again.
    """
    if len(players) < 2:
        return False
    start = periods.day_start(now)
    today = Result.objects.filter(
        player__in=players,
        finished_at__gte=start,
        finished_at__lt=start + timedelta(days=1),
        opponents=Opponents.PEOPLE,
        excluded="",
    )
    tables: dict[int, list[int]] = {}
    for game, player in today.values_list("game", "player"):
        tables.setdefault(game, []).append(player)
    meetings = Counter(pair for table in tables.values() for pair in combinations(sorted(table), 2))
    return max(meetings.values(), default=0) >= DAILY_CAP
