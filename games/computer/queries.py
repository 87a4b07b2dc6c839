"""What someone chooses for a game against the computer, and what they chose before."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.accounts.models import User
from games.bots import EASY, SHARP
from games.models import OPEN, Edition, Game, Kind, Length, Speed
from games.rules.options import MAX_SEATS
from games.tables.queries.table import seats_of
from games.tools.codes import read_code


class SetUp(NamedTuple):
    edition: str = Edition.CLASSIC
    length: str = Length.HAND
    opponents: tuple[str, ...] = ("rusty",)  # keys of BOTS
    level: str = EASY


def most_opponents(edition: str) -> int:
    return MAX_SEATS[edition] - 1


def set_up_for(user: User | None, like: str = "") -> SetUp:
    """That of their own finished game with the code `like`, or else the last that they chose."""
    if user is None:
        return SetUp()
    games = _games_of(user)
    finished = games.exclude(status__in=OPEN).filter(started_at__isnull=False)
    game = finished.filter(code=read_code(like)).first() if like else None
    game = game or games.filter(kind=Kind.COMPUTER).first()
    if game is None:
        return SetUp()
    bots = [seat for seat in seats_of(game) if seat.bot]
    return SetUp(
        game.edition,
        game.length,
        tuple(seat.bot for seat in bots) or SetUp().opponents,
        SHARP if any(seat.bot_level == SHARP for seat in bots) else EASY,
    )


def last_speed(user: User) -> str:
    """As they left it in their last game from the set-up or the trail."""
    games = _games_of(user).filter(kind__in=[Kind.COMPUTER, Kind.TRAIL])
    return games.values_list("speed", flat=True).first() or Speed.NORMAL


def was_alone_with_bots(game: Game, user: User) -> bool:
    others = [seat for seat in seats_of(game) if not seat.bot]
    is_finished = game.is_over and not game.closed_undealt
    return is_finished and [seat.user_id for seat in others] == [user.pk]


def _games_of(user: User) -> QuerySet[Game]:
    """Newest first."""
    return Game.objects.filter(seats__user=user).order_by("-pk")
