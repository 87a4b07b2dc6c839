"""The one path by which a table ends. The caller holds the game's lock, and saves the game."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Ending, Game, Seat, Status
from games.tables.queries.integrity import is_damaged
from games.tables.queries.outcome import places
from games.tables.signals import game_finished
from games.tools.errors import Refused

from .locking import changing


def finish(
    game: Game, seats: Sequence[Seat], now: datetime, *, claimed_by: Seat | None = None
) -> None:
    """Place everyone: someone has won, or too few are left to play."""
    view = game.read_state().view
    _store_places(seats, places(view, seats, claimed_by=claimed_by))
    _end(game, Status.FINISHED, Ending.GIVEN_UP if view.winner is None else Ending.WON, now)
    game_finished.send(None, game=game, seats=seats, view=view)


def abort(game: Game, ending: Ending, now: datetime) -> None:
    """End with no result."""
    _end(game, Status.ABORTED, ending, now)


def call_time(game: Game, seats: Sequence[Seat], now: datetime) -> None:
    """Place everyone as they stand. The ledger gets nothing: someone chose the moment."""
    if not is_damaged(game, seats):
        _store_places(seats, places(game.read_state().view, seats))
    abort(game, Ending.CALLED, now)


def stop_game(code: str) -> None:
    """An admin's abort."""
    with changing(code) as (game, _seats):
        if game.is_over:
            raise Refused(_("This game is over."))
        abort(game, Ending.STOPPED, timezone.now())


def _store_places(seats: Sequence[Seat], found: Sequence[int]) -> None:
    for seat, place in zip(seats, found, strict=True):
        seat.place = place
        seat.save(update_fields=["place"])


def _end(game: Game, status: Status, ending: Ending, now: datetime) -> None:
    game.status, game.ending, game.finished_at = status, ending, now
    game.due_at = game.deadline = None
    game.timed_out = game.is_paused = False
