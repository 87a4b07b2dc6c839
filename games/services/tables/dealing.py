"""Turns a waiting table into a game. The caller holds the lock, and saves."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from games import rules
from games.errors import Refused
from games.models import Game, Seat, Status
from games.queries.tables.readiness import has_head_start, problems, say_problems

from . import due_times
from .events import turn_began
from .presence import lease_for_pages


def deal(game: Game, seats: Sequence[Seat], now: datetime) -> None:
    """Start the game, or refuse with the reasons."""
    _lay_out(game, seats, now)
    turn_began.send(None, game=game, seats=seats)


def deal_new_tables(tables: Sequence[tuple[Game, Sequence[Seat]]], now: datetime) -> None:
    """Deal and store unsaved tables in a few statements, since other writers wait meanwhile.

    Nobody has such a table open yet, so there is nothing to announce.
    """
    for game, seats in tables:
        _lay_out(game, seats, now)
    Game.objects.bulk_create([game for game, _ in tables])
    Seat.objects.bulk_create([seat for _, seats in tables for seat in seats])
    here = [seat for _, seats in tables for seat in seats if seat.user_id and not seat.is_away]
    lease_for_pages(here, now)
    for game, seats in tables:
        turn_began.send(None, game=game, seats=seats)


def _lay_out(game: Game, seats: Sequence[Seat], now: datetime) -> None:
    if found := problems(game, seats):
        names = [seat.shown_name(game) for seat in seats]
        raise Refused(" ".join(say_problems(found, names, game.capacity)))
    chosen = [seat.index for seat in seats if seat.starts]
    game.first = chosen[0] if chosen else secrets.randbelow(len(seats))
    seed = game.table_kind.fixed_seed or new_seed()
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
    usual = game.table_kind.fixed_spots or game.spots
    return game.for_rules(
        tuple(seat.head_start if has_head_start(game, seat) else usual for seat in seats)
    )
