"""A zero-sum Elo for any number of players: a game is a duel between each pair of them.

Ratings move in whole hundredths. So each game's changes sum to exactly nothing, and the effect of
voiding a game reaches a bounded number of people, not everyone who ever met an opponent's opponent.
"""

import heapq
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from games.models import Result
from games.models.standings import BOTH_EDITIONS

K = 16
RATING_FIELDS = ("rating_before", "rating_change", "edition_rating_before", "edition_rating_change")


def changes(ratings: Sequence[float], places: Sequence[int]) -> list[float]:
    """What each player gains.

    >>> changes([1000, 1000, 1000], [1, 2, 2])
    [8.0, -4.0, -4.0]
    """
    hundredths = [0] * len(ratings)
    for one, other in combinations(range(len(ratings)), 2):
        expected = 1 / (1 + 10 ** ((ratings[other] - ratings[one]) / 400))
        scored = 0.5 if places[one] == places[other] else float(places[one] < places[other])
        moved = round(100 * K * (scored - expected) / (len(ratings) - 1))
        hundredths[one] += moved
        hundredths[other] -= moved
    return [amount / 100 for amount in hundredths]


class Pool(NamedTuple):
    """The games that make one rating: all rated games, or those of one edition."""

    edition: str

    @property
    def fields(self) -> tuple[str, ...]:
        return RATING_FIELDS[2:] if self.edition else RATING_FIELDS[:2]

    def before(self, result: Result) -> float:
        rating: float = getattr(result, self.fields[0])
        return rating

    def after(self, result: Result) -> float:
        change: float = getattr(result, self.fields[1])
        return round(self.before(result) + change, 2)

    def rate(self, results: Sequence[Result], ratings: Sequence[float]) -> None:
        """Fill in one game's results, given its players' ratings before it."""
        gains = changes(ratings, [result.place for result in results])
        before_field, change_field = self.fields
        for result, rating, gain in zip(results, ratings, gains, strict=True):
            setattr(result, before_field, rating)
            setattr(result, change_field, gain)


def pools_of(edition: str) -> tuple[Pool, Pool]:
    return Pool(BOTH_EDITIONS), Pool(edition)


def rate_again_without(
    voided: Sequence[Result], pool: Pool
) -> tuple[list[Result], dict[int, float]]:
    """Follow a voided game's effect through later games, reading only those that it can reach.

    Returns the results that changed, unsaved, and the rating of each player who was reached.
    """
    ratings: dict[int, float] = {}
    queue: list[tuple[int, list[Result]]] = []
    queued: set[int] = set()
    changed: list[Result] = []

    def reach(result: Result, rating: float) -> None:
        if result.player not in ratings:
            for game in _later_games(result, pool):
                if game[0].game_id not in queued:
                    queued.add(game[0].game_id)
                    heapq.heappush(queue, (game[0].pk, game))
        ratings[result.player] = rating

    for result in voided:
        reach(result, pool.before(result))
    while queue:
        _, game = heapq.heappop(queue)
        stored = [(pool.before(result), pool.after(result)) for result in game]
        pool.rate(game, [ratings.get(result.player, pool.before(result)) for result in game])
        for result, was in zip(game, stored, strict=True):
            differs = (pool.before(result), pool.after(result)) != was
            if differs:
                changed.append(result)
            if differs or result.player in ratings:
                reach(result, pool.after(result))
    return changed, ratings


def _later_games(result: Result, pool: Pool) -> list[list[Result]]:
    later = Result.objects.filter(
        player=result.player, pk__gt=result.pk, is_rated=True, is_void=False
    )
    if pool.edition:
        later = later.filter(edition=pool.edition)
    rows = Result.objects.filter(game__in=later.values("game"))
    games: dict[int, list[Result]] = {}
    for row in rows.only("game", "player", "place", *pool.fields).order_by("pk"):
        games.setdefault(row.game_id, []).append(row)
    return list(games.values())
