"""Ratings and standings, as they follow from results."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from games.models import Game, Opponents, Result, Standing
from games.models.results import BOTH_EDITIONS, FIRST_RATING
from games.tools import bulk, periods

# A zero-sum Elo for any number of players: a game is a duel between each pair of them.
#
# Ratings move in whole hundredths. So each game's changes sum to exactly nothing, and the effect of
# voiding a game reaches a bounded number of people, not everyone who ever met an opponent's
# opponent.


K = 16
RATING_FIELDS = ("rating_before", "rating_change", "edition_rating_before", "edition_rating_change")


def rating_changes(ratings: Sequence[float], places: Sequence[int]) -> list[float]:
    """What each player gains.

    >>> rating_changes([1000, 1000, 1000], [1, 2, 2])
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
        gains = rating_changes(ratings, [result.place for result in results])
        before_field, change_field = self.fields
        for result, rating, gain in zip(results, ratings, gains, strict=True):
            setattr(result, before_field, rating)
            setattr(result, change_field, gain)


def pools_of(edition: str) -> tuple[Pool, Pool]:
    return Pool(BOTH_EDITIONS), Pool(edition)


# Adds results up into standings. A finish, a void and a rebuild all count with this.


class RunningStandings:
    def __init__(self, listed: Mapping[int, bool], standings: Iterable[Standing] = ()) -> None:
        """`listed` has every living player who may come up, and whether boards may show them."""
        self._listed = listed
        self._standings = {(s.user_id, s.opponents, s.edition): s for s in standings}

    def standings(self) -> list[Standing]:
        """Those to store. A deleted player's are needed only to rate other people."""
        return [s for s in self._standings.values() if s.user_id in self._listed]

    def rate(self, results: Sequence[Result]) -> None:
        """Fill in the ratings of one game, before its results are added."""
        for pool in pools_of(results[0].edition):
            found = [self._standings.get((r.player, r.opponents, pool.edition)) for r in results]
            pool.rate(results, [s.rating if s else FIRST_RATING for s in found])

    def add(self, result: Result) -> None:
        if not result.is_counted:
            return
        for pool in pools_of(result.edition):
            key = result.player, result.opponents, pool.edition
            if key not in self._standings:
                self._standings[key] = Standing(
                    user_id=result.player,
                    opponents=result.opponents,
                    edition=pool.edition,
                    is_listed=self._listed.get(result.player, False),
                )
            _add(self._standings[key], result, pool)


def _add(standing: Standing, result: Result, pool: Pool) -> None:
    standing.longest_chain = max(standing.longest_chain, result.longest_chain)
    if result.is_rated:
        standing.rating = pool.after(result)
        standing.shown_rating = round(standing.rating)
    if result.is_walkover:
        return
    chance = 1 / result.seat_count
    standing.games += 1
    standing.chance_wins += chance
    if result.is_rated:
        standing.rated_games += 1
        standing.rated_wins += result.is_win
        standing.rated_chance_wins += chance
    if result.is_win:
        _add_win(standing, result)
    else:
        standing.streak = 0


def _add_win(standing: Standing, result: Result) -> None:
    standing.wins += 1
    standing.streak += 1
    standing.best_streak = max(standing.best_streak, standing.streak)
    week, month = periods.week_of(result.finished_at), periods.month_of(result.finished_at)
    if standing.week is None or standing.week < week:
        standing.week, standing.week_wins = week, 0
    if standing.month is None or standing.month < month:
        standing.month, standing.month_wins = month, 0
    # Two servers' clocks may differ, so a win can arrive for a period that has just closed.
    standing.week_wins += standing.week == week
    standing.month_wins += standing.month == month


# What becomes of later ratings when a rated game is struck from the ledger.
#
# That can mean reading most of the ledger, so it is worked out before any lock is taken. Under the
# lock, only the games that have ended since are left to follow.


Row = Any  # a result's `_COLUMNS`, by name
_COLUMNS = ("id", "game", "result_count", "player", "place", "edition", *RATING_FIELDS)


def last_result() -> int:
    """Ask while no game can end, or one with a smaller id might yet be stored."""
    return Result.objects.aggregate(last=Max("pk"))["last"] or 0


class Correction:
    def __init__(self, game: Game, up_to: int) -> None:
        self._up_to = up_to
        self._tally = _tally(up_to)  # first, so that it predates all that is read
        struck = list(_rated(up_to).filter(game=game).order_by("pk"))
        pools = pools_of(game.edition) if struck else ()
        # The right rating of each player whom the change has reached, and the rows to put right.
        self._ratings = {pool: {row.player: pool.before(row) for row in struck} for pool in pools}
        self._changed: dict[Pool, list[tuple[float, float, int]]] = {pool: [] for pool in pools}
        if struck:
            self._follow(struck[0].pk, up_to)

    def still_holds(self) -> bool:
        """Not if any rated game has been voided or deleted since, or a player of one deleted."""
        return bool(self._ratings) and _tally(self._up_to) == self._tally

    def store(self) -> None:
        """No game may end meanwhile."""
        self._follow(self._up_to, last_result())
        for pool, ratings in self._ratings.items():
            bulk.update(Result, pool.fields, self._changed[pool])
            standings = Standing.objects.filter(
                user__in=ratings, opponents=Opponents.PEOPLE, edition=pool.edition
            )
            rows = [
                (ratings[u], round(ratings[u]), pk) for u, pk in standings.values_list("user", "pk")
            ]
            bulk.update(Standing, ("rating", "shown_rating"), rows)

    def _follow(self, after: int, up_to: int) -> None:
        # Rows of games that ended at the same moment may alternate. Such games share no player.
        unfinished: dict[int, list[Row]] = {}
        later = _rated(up_to).filter(pk__gt=after).order_by("pk")
        for row in later.values_list(*_COLUMNS, named=True).iterator():
            unfinished.setdefault(row.game, []).append(row)
            if len(unfinished[row.game]) == row.result_count:
                game = unfinished.pop(row.game)
                for pool in pools_of(row.edition):
                    if any(each.player in self._ratings.get(pool, ()) for each in game):
                        self._rate_again(game, pool)

    def _rate_again(self, game: Sequence[Row], pool: Pool) -> None:
        ratings = self._ratings[pool]
        befores = [ratings.get(row.player, pool.before(row)) for row in game]
        gains = rating_changes(befores, [row.place for row in game])
        for row, before, gain in zip(game, befores, gains, strict=True):
            after = round(before + gain, 2)
            differs = (before, after) != (pool.before(row), pool.after(row))
            if differs:
                self._changed[pool].append((before, gain, row.id))
            if differs or row.player in ratings:
                ratings[row.player] = after


def _tally(up_to: int) -> dict[str, int]:
    return _rated(up_to).aggregate(rows=Count("pk"), retired=Count("pk", filter=Q(player__lt=0)))


def _rated(up_to: int) -> QuerySet[Result]:
    return Result.objects.filter(is_rated=True, is_void=False, pk__lte=up_to)
