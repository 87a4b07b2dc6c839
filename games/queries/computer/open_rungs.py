"""Ladder games that someone has begun and can go back to."""

from games.accounts.models import User
from games.models import Game, Seat, Status
from games.queries.tables.soundness import is_damaged
from games.queries.tables.table import seats_of


def open_rung_games(user: User | None) -> dict[int, Game]:
    """By rung. A login can bring a second game of a rung along, and then the newer is given."""
    if user is None:
        return {}
    seats = Seat.objects.filter(user=user, place=None)
    games = Game.objects.filter(pk__in=seats.values("game"), status=Status.PLAYING, rung__gt=0)
    return {
        game.rung: game for game in games.order_by("pk") if not is_damaged(game, seats_of(game))
    }
