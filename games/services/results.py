"""Writes the ledger."""

from collections.abc import Sequence

from games.models import Game, Result, Seat
from games.rules import PublicView


def record_results(game: Game, seats: Sequence[Seat], view: PublicView) -> None:
    """In the finishing transaction. Places, the ending and the finishing time are set."""
    Result.objects.bulk_create(
        Result(game=game, user=seat.user, place=seat.place or 0)
        for seat in seats
        if seat.user and not seat.is_extra
    )
