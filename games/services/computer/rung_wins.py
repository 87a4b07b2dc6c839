"""Notes each rung that is won."""

from collections.abc import Sequence

from games.models import Game, RungWin, Seat
from games.rules import PublicView


def record_rung_win(game: Game, seats: Sequence[Seat], view: PublicView, **signal: object) -> None:
    """Listens for `game_finished`. The person must have filled the last spot themselves."""
    if not game.rung or view.winner is None or seats[view.winner].is_played_by_computer:
        return
    assert game.finished_at is not None
    win = RungWin(user_id=seats[view.winner].user_id, rung=game.rung, won_at=game.finished_at)
    RungWin.objects.bulk_create([win], ignore_conflicts=True)
