"""Turns a waiting table into a game. The caller holds the lock, and saves."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules
from games.models import Game, Seat, Status
from games.tables import signals
from games.tables.queries.access import Company, misfits
from games.tables.queries.quick_match import Waiting
from games.tables.queries.readiness import (
    has_head_start,
    must_look,
    problems,
    say_problems,
    starts_when_ready,
)
from games.tools.errors import Refused

from . import clock
from .consent import ask_again
from .presence import lease_for_pages


def deal(game: Game, seats: list[Seat], now: datetime) -> None:
    """Start the game, if everyone has said yes and with a clock is here. Or refuse, and say why."""
    _notice_who_has_gone(game, seats, now)
    if _has_child_among_strangers(game, seats):
        raise Refused(_("A child here needs their grown-up’s yes to this table first."))
    _lay_out(game, seats, now)


def deal_if_ready(game: Game, seats: list[Seat]) -> None:
    """For a table that starts by itself. With a clock, whoever agreed and left is asked again."""
    now = timezone.now()
    _notice_who_has_gone(game, seats, now)
    if game.clock and starts_when_ready(game):
        ask_again([seat for seat in seats if seat.is_away])
    if len(seats) > 1 and not (problems(game, seats) or _has_child_among_strangers(game, seats)):
        deal(game, seats, now)


def _has_child_among_strangers(game: Game, seats: list[Seat]) -> bool:
    return Company.of(game, seats).has_child and bool(misfits(game, seats))


def _notice_who_has_gone(game: Game, seats: list[Seat], now: datetime) -> None:
    """`is_away` follows the leases a moment late, which is too late if a clock is to start."""
    if not game.clock:
        return
    for seat in Waiting.of(game, now, seats).absent:
        if seat.user_id and not seat.is_away and must_look(game, seat):
            seat.is_away, seat.presence_changed_at = True, now
            seat.save(update_fields=["is_away", "presence_changed_at"])


def deal_new_tables(tables: Sequence[tuple[Game, Sequence[Seat]]], now: datetime) -> None:
    """Deal and store unsaved tables in a few statements, since other writers wait meanwhile.

    Nobody has such a table open yet, so there is nothing to announce.
    """
    for game, seats in tables:
        _lay_out(game, seats, now)
    Game.free_codes(games := [game for game, _ in tables])
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create([seat for _, seats in tables for seat in seats])
    here = [seat for _, seats in tables for seat in seats if seat.user_id and not seat.is_away]
    lease_for_pages(here, now)


def _lay_out(game: Game, seats: Sequence[Seat], now: datetime) -> None:
    if found := problems(game, seats):
        names = [seat.shown_name(game) for seat in seats]
        raise Refused(" ".join(say_problems(found, names, game.capacity)))
    chosen = [seat.index for seat in seats if seat.starts]
    game.first = chosen[0] if chosen else secrets.randbelow(len(seats))
    seed = game.table_kind.fixed_seed or new_seed()
    state = rules.new_game(rules_options(game, seats), seed, game.first)
    game.write_state(state)
    signals.dealing.send(None, seats=seats)
    game.turn_seconds = game.clock
    game.seed_hash = rules.seed_hash(seed)
    game.has_head_start = any(has_head_start(game, seat) for seat in seats)
    if not game.table_kind.is_run_by_club:
        game.began_apart |= any(seat.user_id and seat.is_away for seat in seats)
    game.status, game.started_at, game.active_at, game.due_at = Status.PLAYING, now, now, None
    clock.schedule(game, seats[game.first], state.view, now)


def new_seed() -> str:
    return secrets.token_hex(32)


def rules_options(game: Game, seats: Sequence[Seat]) -> rules.Options:
    usual = game.table_kind.fixed_spots or game.spots
    return game.for_rules(
        tuple(seat.head_start if has_head_start(game, seat) else usual for seat in seats)
    )
