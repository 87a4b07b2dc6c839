"""The one path by which a table ends. The caller holds the game's lock, and saves the game."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from games.errors import Refused
from games.models import Ending, Game, Kind, Seat, Status
from games.queries.tables.outcome import places
from games.services.results.ledger import record_results

from .changing import changing


def finish(
    game: Game, seats: Sequence[Seat], now: datetime, *, claimed_by: Seat | None = None
) -> None:
    """Place everyone and write the results: someone has won, or too few are left to play."""
    view = game.read_state().view
    for seat, place in zip(seats, places(view, seats, claimed_by=claimed_by), strict=True):
        seat.place = place
        seat.save(update_fields=["place"])
    _end(game, Status.FINISHED, Ending.GIVEN_UP if view.winner is None else Ending.WON, now)
    if game.kind != Kind.LESSON:
        record_results(game, seats, view)


def abort(game: Game, ending: Ending, now: datetime) -> None:
    """End with no result."""
    _end(game, Status.ABORTED, ending, now)


def stop_game(code: str) -> None:
    """An admin's abort."""
    with changing(code) as (game, _):
        if game.is_over:
            raise Refused("This game is over.")
        abort(game, Ending.STOPPED, timezone.now())


def _end(game: Game, status: Status, ending: Ending, now: datetime) -> None:
    game.status, game.ending, game.finished_at = status, ending, now
    game.due_at = game.deadline = None
    game.timed_out = False
