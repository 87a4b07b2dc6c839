"""One person's bests, from the ledger. Every game counts that is not void."""

from typing import NamedTuple

from django.db.models import Max, Min, Q, QuerySet

from games.models import Excluded, Result
from games.models.results import WALKOVERS

CHARTED_GAMES = 30


class Bests(NamedTuple):
    """Each is 0 until they have one."""

    chain: int
    turns_to_win: int
    comeback: int
    run: int
    run_ended: int  # the id of its last game


class Moment(NamedTuple):
    code: str
    move: int
    until: int


def played_by(player: int) -> QuerySet[Result]:
    """The games that they stayed in to the end."""
    return Result.objects.filter(player=player, is_void=False, feats__gt=0)


def bests_of(player: int, enough_wins: int | None = None) -> Bests:
    """From the ledger's index alone. A run of `enough_wins` ends the search for a longer one."""
    figures = played_by(player).aggregate(
        chain=Max("longest_chain"),
        turns=Min("turns_to_win", filter=Q(turns_to_win__gt=0)),
        behind=Max("comeback"),
    )
    run = _best_run(player, enough_wins)
    return Bests._make((*(figure or 0 for figure in figures.values()), *run))


def moments_of(player: int, bests: Bests) -> dict[str, Moment]:
    """By the field of `Bests`: where they first did that well."""
    firsts = played_by(player).aggregate(
        chain=Min("game", filter=Q(longest_chain=bests.chain)),
        turns=Min("game", filter=Q(turns_to_win=bests.turns_to_win)),
        behind=Min("game", filter=Q(comeback=bests.comeback)),
    )
    results = Result.objects.filter(player=player, game__in=[*firsts.values(), bests.run_ended])
    fields = "game__code", "game__version", "chain_began", "chain_ended", "comeback_at"
    moments = {}
    for game, code, end, began, ended, behind_at in results.values_list("game", *fields):
        for name, best_game, move, until in (
            ("chain", firsts["chain"], began, ended),
            ("turns_to_win", firsts["turns"], 0, end),
            ("comeback", firsts["behind"], behind_at, end),
            ("run", bests.run_ended, end, end),
        ):
            if game == best_game and getattr(bests, name):
                moments[name] = Moment(code, move, until)
    return moments


def latest_games(player: int) -> list[tuple[int, bool]]:
    """The longest chain of each, and whether they won. The oldest is first."""
    newest = played_by(player).order_by("-finished_at").values_list("longest_chain", "won")
    return list(newest[:CHARTED_GAMES])[::-1]


def _best_run(player: int, enough_wins: int | None) -> tuple[int, int]:
    """Its wins and its last game. A loss on the trail costs nothing, so the trail has no runs."""
    results = Result.objects.filter(~WALKOVERS, player=player, is_void=False)
    rows = results.exclude(excluded=Excluded.TRAIL).order_by("finished_at", "game")
    best, wins = (0, 0), 0
    for is_won, game in rows.values_list("won", "game").iterator(200):
        wins = wins + 1 if is_won else 0
        if wins > best[0]:
            best = wins, game
        if wins == enough_wins:
            break
    return best
