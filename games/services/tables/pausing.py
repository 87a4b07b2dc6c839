"""Holding a running game still: nobody moves, and no bot or clock does."""

from django.utils import timezone

from games.models import Status
from games.queries.tables.soundness import is_damaged

from . import due_times
from .changing import changing


def set_paused(code: str, is_paused: bool) -> None:
    with changing(code) as (game, seats):
        if game.status != Status.PLAYING or game.is_paused == is_paused or is_damaged(game, seats):
            return
        # Nobody has been slow for having listened.
        game.is_paused, game.active_at = is_paused, timezone.now()
        due_times.schedule(game, seats[game.turn], game.read_state().view, game.active_at)
