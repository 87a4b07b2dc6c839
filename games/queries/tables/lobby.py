"""Lists of tables. A private table is listed to its own players alone."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from games.accounts.models import User
from games.models import OPEN, Edition, Game, Seat, Status
from games.rules.options import MAX_SEATS

MOST_OWN_TABLES = 50


class OwnTable(NamedTuple):
    game: Game
    is_my_turn: bool


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    return games.defer("snapshot", "log").prefetch_related(seats)


def attended(games: QuerySet[Game]) -> QuerySet[Game]:
    """Tables where at least one person is really there."""
    people = Seat.objects.filter(game=OuterRef("pk"), user__isnull=False, is_away=False)
    return games.filter(Exists(people))


def open_tables() -> QuerySet[Game]:
    return _with_room(attended(Game.objects.filter(status=Status.WAITING, is_public=True)))


def games_to_watch() -> QuerySet[Game]:
    return attended(Game.objects.filter(status=Status.PLAYING, is_public=True))


def own_tables(user: User) -> list[OwnTable]:
    """Open tables with a seat of theirs: their turn first, then running games, newest first."""
    seats = Seat.objects.filter(user=user, place=None, resigned=False)
    games = Game.objects.filter(pk__in=seats.values("game"), status__in=OPEN)
    tables = [
        OwnTable(game, _is_turn_of(game, game.seats.all(), user))
        for game in with_seats(games.order_by("-active_at"))[:MOST_OWN_TABLES]
    ]
    return sorted(tables, key=lambda t: (not t.is_my_turn, t.game.status != Status.PLAYING))


def _with_room(games: QuerySet[Game]) -> QuerySet[Game]:
    seats = Seat.objects.filter(game=OuterRef("pk"))
    last_seat = Exists(seats.filter(index=OuterRef("max_seats") - 1))
    last_bicycle_seat = Exists(seats.filter(index=MAX_SEATS[Edition.BICYCLE] - 1))
    return games.filter(~last_seat, Q(edition=Edition.CLASSIC) | ~last_bicycle_seat)


def _is_turn_of(game: Game, seats: Iterable[Seat], user: User) -> bool:
    return game.status == Status.PLAYING and any(
        seat.index == game.turn and seat.user_id == user.pk and seat.left_at is None
        for seat in seats
    )
