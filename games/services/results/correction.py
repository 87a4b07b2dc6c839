"""What becomes of later ratings when a rated game is struck from the ledger.

That can mean reading most of the ledger, so it is worked out before any lock is taken. Under the
lock, only the games that have ended since are left to follow.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Max, Q, QuerySet

from games.models import Game, Opponents, Result, Standing
from games.services.site import many_rows

from .ratings import RATING_FIELDS, Pool, changes, pools_of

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
            many_rows.update(Result, pool.fields, self._changed[pool])
            standings = Standing.objects.filter(
                user__in=ratings, opponents=Opponents.PEOPLE, edition=pool.edition
            )
            rows = [
                (ratings[u], round(ratings[u]), pk) for u, pk in standings.values_list("user", "pk")
            ]
            many_rows.update(Standing, ("rating", "shown_rating"), rows)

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
        gains = changes(befores, [row.place for row in game])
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
