"""Opening, setting up, starting and closing a table."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from games import limits, rules
from games.accounts.models import PlayStyle, User
from games.errors import Refused
from games.models import BotLevel, Edition, Ending, Game, Kind, Length, Seat, Speed, Status
from games.queries.readiness import has_head_start, problems
from games.queries.table import seats_of

from . import pace
from .changes import changing, require_host, require_status, require_waiting_host, save_and_announce
from .finish import abort
from .seats import seat_bot, seat_person

# Whatever the learner does, this deal brings a chain, a dead card, a wild and then their win.
LESSON_SEED = "d3daf5803a5735bcb4759be647cdbcc73378cc9d77e7c221cea8fc9cf5ee6670"
LESSON_SPOTS = 5


@transaction.atomic
def open_table(host: User, **fields: Any) -> Game:
    """A waiting table with its host seated. `fields` are those of Game."""
    limits.TABLES.spend(host.pk)
    game = Game.objects.create(host=host, **fields)
    seat_person(game, [], host)
    return game


@transaction.atomic
def play_now(user: User) -> Game:
    """One hand against a bot, already dealt, and the person starts."""
    return _deal_against_bot(open_table(user), BotLevel.EASY)


@transaction.atomic
def start_lesson(user: User) -> Game:
    game = open_table(user, kind=Kind.LESSON, speed=Speed.RELAXED)
    game.seats.update(style=PlayStyle.GUIDED)
    return _deal_against_bot(game, BotLevel.SHARP)


def configure(code: str, user: User, choices: Mapping[str, Any]) -> None:
    """Store the host's choices, even ones that clash: the table then says what is wrong."""
    with changing(code) as (game, _):
        require_waiting_host(game, user)
        before = _terms(game)
        for field, value in choices.items():
            setattr(game, field, value)
        game.active_at = timezone.now()
        others = game.seats.exclude(user=user).exclude(user=None)
        if not game.is_rated:
            others.filter(is_away=False).update(is_ready=True)
        elif _terms(game) != before:
            # Nobody is dealt into a rated game that they did not sit down for.
            others.update(is_ready=False)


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


def deal(game: Game, seats: Sequence[Seat], now: datetime) -> None:
    """Start the game, or refuse with the reasons. The caller holds the lock, and saves."""
    if reasons := problems(game, seats):
        raise Refused(" ".join(reasons))
    chosen = [seat.index for seat in seats if seat.starts]
    game.first = chosen[0] if chosen else secrets.randbelow(len(seats))
    seed = LESSON_SEED if game.kind == Kind.LESSON else new_seed()
    state = rules.new_game(_options(game, seats), seed, game.first)
    game.write_state(state)
    game.turn_seconds = game.clock
    game.seed_hash = rules.seed_hash(seed)
    game.has_head_start = any(has_head_start(game, seat) for seat in seats)
    game.status, game.started_at, game.active_at, game.due_at = Status.PLAYING, now, now, None
    pace.schedule(game, seats[game.first], state.view, now)


def new_seed() -> str:
    return secrets.token_hex(32)


def _deal_against_bot(game: Game, level: BotLevel) -> Game:
    seat_bot(game, seats_of(game), level)
    game.seats.filter(index=0).update(starts=True)
    deal(game, seats_of(game), timezone.now())
    # They start this once; a rematch is drawn by lot.
    game.seats.update(starts=False)
    save_and_announce(game)
    return game


def _options(game: Game, seats: Sequence[Seat]) -> rules.Options:
    usual = LESSON_SPOTS if game.kind == Kind.LESSON else game.spots
    spots = tuple(seat.head_start if has_head_start(game, seat) else usual for seat in seats)
    length = "hand" if game.length == Length.HAND else "match"
    if game.edition == Edition.BICYCLE:
        return rules.Options("bicycle", spots, length)
    wild = tuple(game.wild.split())
    return rules.Options("classic", spots, length, wild, game.last_turn, game.upcard)


def _terms(game: Game) -> tuple[object, ...]:
    return game.is_rated, game.edition, game.length, game.clock
