"""Set-ups against the computer, and how far up the ladder someone is."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.accounts.models import User
from games.bots import EASY, SHARP
from games.bots.ladder import RUNGS
from games.models import OPEN, Edition, Game, Kind, Length, Seat, Speed, Status
from games.rules.options import MAX_SEATS
from games.tables.queries.integrity import is_damaged
from games.tables.queries.table import seats_of
from games.tools.codes import read_code


def open_rung_games(user: User | None) -> dict[int, Game]:
    """By rung. A login can bring a second game of a rung along, and then the newer is given."""
    if user is None:
        return {}
    seats = Seat.objects.filter(user=user, place=None)
    games = Game.objects.filter(pk__in=seats.values("game"), status=Status.PLAYING, rung__gt=0)
    return {
        game.rung: game for game in games.order_by("pk") if not is_damaged(game, seats_of(game))
    }


# What someone chooses for a game against the computer, and what they chose before.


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
    """As they left it in their last game from the set-up or the ladder."""
    games = _games_of(user).filter(kind__in=[Kind.COMPUTER, Kind.LADDER])
    return games.values_list("speed", flat=True).first() or Speed.NORMAL


def was_alone_with_bots(game: Game, user: User) -> bool:
    others = [seat for seat in seats_of(game) if not seat.bot]
    is_finished = game.is_over and not game.closed_undealt
    return is_finished and [seat.user_id for seat in others] == [user.pk]


def _games_of(user: User) -> QuerySet[Game]:
    """Newest first."""
    return Game.objects.filter(seats__user=user).order_by("-pk")


# How far up the ladder someone is.


class Progress(NamedTuple):
    """There may be gaps: a game can come along at a login without the wins below it."""

    won: frozenset[int]

    def is_open(self, rung: int) -> bool:
        return rung == 1 or rung in self.won or rung - 1 in self.won

    @property
    def is_complete(self) -> bool:
        return self.won >= RUNGS.keys()

    @property
    def next_rung(self) -> int:
        """The highest that is open and not yet won, or else the top."""
        return max((n for n in RUNGS if self.is_open(n) and n not in self.won), default=max(RUNGS))


def progress_of(user: User | None) -> Progress:
    return Progress(frozenset(user.rung_wins.values_list("rung", flat=True) if user else ()))
