"""A zero-sum Elo for any number of players: a game is a duel between each pair of them.

Ratings move in whole hundredths. So each game's changes sum to exactly nothing, and the effect of
voiding a game reaches a bounded number of people, not everyone who ever met an opponent's opponent.
"""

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
