"""The ladder's part in what happens at a table, and to a person."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from games.accounts.models import User
from games.models import Game, RungWin, Seat
from games.people import signals as people
from games.people.services.guest_merge import register_keys
from games.rules import PublicView
from games.tables import signals as tables

from .queries import was_alone_with_bots
from .services import play_rung_again

register_keys(moved=["games.RungWin.user"])


@receiver(tables.game_finished)
def record_rung_win(game: Game, seats: Sequence[Seat], view: PublicView, **signal: Any) -> None:
    """The person must have filled the last spot themselves."""
    if not game.rung or view.winner is None or seats[view.winner].is_played_by_computer:
        return
    assert game.finished_at is not None
    win = RungWin(user_id=seats[view.winner].user_id, rung=game.rung, won_at=game.finished_at)
    RungWin.objects.bulk_create([win], ignore_conflicts=True)


@receiver(tables.loading_table)
def mark_first_win(game: Game, seats: Sequence[Seat], **signal: Any) -> str | None:
    """For the game in which its person won its rung."""
    if not game.rung or game.finished_at is None:
        return None
    players = [seat.user_id for seat in seats if seat.user_id]
    wins = RungWin.objects.filter(user__in=players, rung=game.rung, won_at=game.finished_at)
    return "first-win" if wins.exists() else None


@receiver(tables.rematching)
def same_rung(game: Game, user: User, **signal: Any) -> Game | None:
    return play_rung_again(user, game.rung) if game.rung else None


@receiver(tables.changing_rematch)
def set_up_alone(game: Game, user: User, **signal: Any) -> str | None:
    is_alone = was_alone_with_bots(game, user)
    return reverse("computer:set-up", query={"like": game.code}) if is_alone else None


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    return {"rungs_won": list(user.rung_wins.order_by("rung").values("rung", "won_at"))}
