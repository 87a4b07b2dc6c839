"""The daily cap on counted games among the same people."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import combinations

from games import periods
from games.models import Game, Opponents, Result

DAILY_CAP = 10


def have_reached_daily_cap(players: Collection[int], now: datetime) -> bool:
    """Whether any two of these users have had their counted games together today.

    It goes by pairs, so that adding a third player does not start the count again.
    """
    return max(_meetings(players, now).values(), default=0) >= DAILY_CAP


def is_past_daily_cap(game: Game, players: Collection[int], now: datetime) -> bool:
    """Whether a game that is ending comes after the cap."""
    if not have_reached_daily_cap(players, now):
        return False
    if not game.is_rated or game.started_at is None:
        return True
    # Two players must not undo a stranger's rated game by reaching their cap during it.
    meetings = _meetings(players, now)
    if all(meetings[pair] >= DAILY_CAP for pair in combinations(sorted(players), 2)):
        return True
    return max(_meetings(players, now, game.started_at).values(), default=0) >= DAILY_CAP


def _meetings(
    players: Collection[int], now: datetime, until: datetime | None = None
) -> Counter[tuple[int, int]]:
    """Today's counted games of each pair."""
    if len(players) < 2:
        return Counter()
    day = periods.day_of(now)
    today = Result.objects.filter(
        player__in=players,
        finished_at__gte=periods.start_of(day),
        finished_at__lt=periods.start_of(day + timedelta(days=1)),
        opponents=Opponents.PEOPLE,
        excluded="",
    )
    if until:
        today = today.filter(finished_at__lte=until)
    tables: dict[int, list[int]] = {}
    for game, player in today.values_list("game", "player"):
        tables.setdefault(game, []).append(player)
    return Counter(pair for table in tables.values() for pair in combinations(sorted(table), 2))
