"""Turns a waiting table into a game. The caller holds the lock, and saves."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from games import rules
from games.errors import Refused
from games.models import Edition, Game, Kind, Length, Seat, Status
from games.queries.tables.readiness import has_head_start, problems

from . import due_times

# Whatever the learner does, this deal brings a chain, a dead card, a wild and then their win.
LESSON_SEED = "d3daf5803a5735bcb4759be647cdbcc73378cc9d77e7c221cea8fc9cf5ee6670"

LESSON_SPOTS = 5


def deal(game: Game, seats: Sequence[Seat], now: datetime) -> None:
    """Start the game, or refuse with the reasons."""
    if reasons := problems(game, seats):
        raise Refused(" ".join(reasons))
    chosen = [seat.index for seat in seats if seat.starts]
    game.first = chosen[0] if chosen else secrets.randbelow(len(seats))
    seed = LESSON_SEED if game.kind == Kind.LESSON else new_seed()
    state = rules.new_game(rules_options(game, seats), seed, game.first)
    game.write_state(state)
    game.turn_seconds = game.clock
    game.seed_hash = rules.seed_hash(seed)
    game.has_head_start = any(has_head_start(game, seat) for seat in seats)
    game.status, game.started_at, game.active_at, game.due_at = Status.PLAYING, now, now, None
    due_times.schedule(game, seats[game.first], state.view, now)


def new_seed() -> str:
    return secrets.token_hex(32)


def rules_options(game: Game, seats: Sequence[Seat]) -> rules.Options:
    usual = LESSON_SPOTS if game.kind == Kind.LESSON else game.spots
    spots = tuple(seat.head_start if has_head_start(game, seat) else usual for seat in seats)
    length = "hand" if game.length == Length.HAND else "match"
    if game.edition == Edition.BICYCLE:
        return rules.Options("bicycle", spots, length)
    wild = tuple(game.wild.split())
    return rules.Options("classic", spots, length, wild, game.last_turn, game.upcard)
