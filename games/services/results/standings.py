"""Adds results up into standings. A finish, a void and a rebuild all count with this."""

from collections.abc import Iterable, Mapping, Sequence

from games import periods
from games.models import Result, Standing
from games.models.standings import FIRST_RATING

from .ratings import Pool, pools_of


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
