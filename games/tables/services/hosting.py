"""Opening, setting up, starting and closing a table."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.accounts.models import PLAIN_CARDS, PlayStyle, User
from games.bots.opponent import Opponent
from games.models import BotLevel, Ending, Game, Kind, Speed, Status
from games.models.options import OPTIONS
from games.tables.queries.table import seats_of
from games.tools import limits
from games.tools.errors import MembersOnly, NotForChildren

from .consent import rearranging, vouch_for
from .dealing import deal
from .endings import abort
from .locking import changing, require_host, require_status, require_waiting_host, save_and_announce
from .seats import seat_bot, seat_person


@transaction.atomic
def open_table(host: User, **fields: Any) -> Game:
    """A waiting table with its host seated. `fields` are those of Game."""
    limits.TABLES.spend(host.pk)
    game = Game.objects.create(host=host, is_members_only="club" in fields, **fields)
    seat_person(game, [], host)
    vouch_for(game, host)
    return game


def last_choices(user: User) -> dict[str, Any]:
    """What they last chose as a host, apart from who may come and what it counts for."""
    stored = json.loads(user.last_options or "{}")
    names = {option.name for option in OPTIONS} - {"is_public", "is_rated"}
    return {name: value for name, value in stored.items() if name in names}


@transaction.atomic
def play_now(user: User) -> Game:
    """One hand against a bot, already dealt, and the person starts."""
    return deal_against(open_table(user), [Opponent(BotLevel.EASY)])


@transaction.atomic
def try_card_set(user: User, key: str) -> Game:
    """As `play_now`, and their own way to play stays as it is."""
    game = open_table(user)
    game.seats.update(style=PlayStyle.COUNTING, card_set=key)
    return deal_against(game, [Opponent(BotLevel.EASY)])


@transaction.atomic
def start_lesson(user: User) -> Game:
    game = open_table(user, kind=Kind.LESSON, speed=Speed.RELAXED)
    game.seats.update(style=PlayStyle.GUIDED, card_set=PLAIN_CARDS)
    return deal_against(game, [Opponent(BotLevel.SHARP)])


def configure(code: str, user: User, choices: Mapping[str, Any]) -> None:
    """Store the host's choices, even ones that clash: the table then says what is wrong."""
    with changing(code) as (game, seats):
        require_waiting_host(game, user)
        has_child = user.is_child or any(seat.user and seat.user.is_child for seat in seats)
        if (choices.get("is_public") and has_child) or (choices.get("is_rated") and user.is_child):
            raise NotForChildren
        if choices.get("is_rated") and any(seat.user and seat.user.is_pupil for seat in seats):
            raise NotForChildren
        if choices.get("is_public") and game.is_members_only:
            raise MembersOnly
        game.was_public |= game.is_public
        with rearranging(game, seats, user):
            for field, value in choices.items():
                setattr(game, field, value)
        game.active_at = timezone.now()
        if not game.table_kind.starts_when_ready:  # the site chose a challenge's seats and clock
            User.objects.filter(pk=user.pk).update(last_options=json.dumps(game.options))
        if game.is_public or game.is_rated:
            game.seats.filter(device=F("user")).update(device=None)  # or a child could move it


def set_speed(code: str, user: User, speed: str) -> None:
    with changing(code) as (game, _):
        require_host(game, user)
        require_status(game, Status.PLAYING)
        game.speed = speed


def start(code: str, user: User) -> None:
    with changing(code) as (game, seats):
        require_waiting_host(game, user)
        deal(game, seats, timezone.now())


def close(code: str, user: User) -> None:
    with changing(code) as (game, _):
        require_waiting_host(game, user)
        abort(game, Ending.CLOSED, timezone.now())


def deal_against(game: Game, opponents: Sequence[Opponent], first: int = 0) -> Game:
    """Deal a table that was opened in this transaction. Its host has seat 0."""
    seats = seats_of(game)
    for opponent in opponents:
        seat_bot(game, seats, opponent.level, opponent.bot, opponent.head_start)
    game.seats.filter(index=first).update(starts=True)
    deal(game, seats_of(game), timezone.now())
    # That seat starts this once; a rematch is drawn by lot.
    game.seats.update(starts=False)
    save_and_announce(game)
    return game
