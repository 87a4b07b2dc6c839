"""Everything that happens because time has passed. Any process may run it, at any `now`."""

import logging
import random
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import Q

from games import bots
from games.models import Game, Seat, Status
from games.models.seat import TIMEOUTS_TO_LOSE_SEAT
from games.tools.errors import Damaged, NoSuchTable

from . import clock
from .absence import give_up
from .locking import locked, pass_host_on, save_and_announce
from .moves import make_move
from .presence import HOST_GRACE
from .quick_match import OFFER_BOTS_AFTER

logger = logging.getLogger(__name__)

LONG_OVERDUE = timedelta(seconds=5)  # a clock found this late means that the site was down
TIME_TO_RECONNECT = timedelta(seconds=20)
RETRY_AFTER = timedelta(seconds=30)
BATCH = 10  # games in one go, so that people's moves get a turn at the database in between

_chance = random.Random()


def run_due(now: datetime) -> datetime | None:
    """Act once in each game that is due, and say when the next one is."""
    due = Game.objects.filter(Q(due_at__lte=now) | Q(due_at__gt=now + clock.longest_wait()))
    for code in due.order_by("due_at").values_list("code", flat=True)[:BATCH]:
        if not _alone(code, _act, now):
            due.filter(code=code).update(due_at=now + RETRY_AFTER)
    waiting = Game.objects.filter(due_at__isnull=False).order_by("due_at")
    return waiting.values_list("due_at", flat=True).first()


def restart_clocks(now: datetime) -> None:
    """After an outage, however short, or a jump of the system's clock.

    A turn clock with no time left to reconnect starts afresh, and so does a wait set in the future.
    """
    nearly_out = Q(due_at__lt=now + TIME_TO_RECONNECT, deadline__isnull=False)
    from_the_future = Q(due_at__isnull=False, active_at__gt=now + LONG_OVERDUE)
    games = Game.objects.filter(nearly_out | from_the_future)
    for code in list(games.values_list("code", flat=True)):
        _alone(code, _restart_wait, now)


def _alone(code: str, step: Callable[[Game, list[Seat], datetime], None], now: datetime) -> bool:
    """Whatever goes wrong in one game stops no other. Says whether the step was taken."""
    try:
        with locked(code) as (game, seats):
            step(game, seats, now)
    except (Damaged, NoSuchTable):
        return False
    except Exception:
        logger.exception("Table %s could not move on, and will be tried again", code)
        return False
    return True


def _act(game: Game, seats: list[Seat], now: datetime) -> None:
    if game.due_at and game.due_at > now + clock.longest_wait(game.turn_seconds):
        _restart_wait(game, seats, now)  # the system's clock has been set back
        return
    if game.due_at is None or game.due_at > now:
        return  # another process, or the player, was quicker
    if game.status == Status.WAITING:
        _end_wait(game, seats)
        return
    state, seat = game.read_state(), seats[game.turn]
    mover = clock.automatic_mover(game, seat, state.view)
    if mover is None:
        if game.deadline is None or now - game.deadline > LONG_OVERDUE:
            _restart_wait(game, seats, now)
            return
        _time_out(game, seats, now)
        mover = clock.automatic_mover(game, seat, state.view)
    if game.is_over or mover is None:
        return
    move = bots.choose(state.view, seat.bot_level or bots.SHARP, _chance)
    make_move(game, seats, state, move, mover, now)


def _end_wait(game: Game, seats: list[Seat]) -> None:
    if game.table_kind.starts_when_full:
        game.offers_bots = True
    else:
        pass_host_on(game, [seat for seat in seats if not seat.is_away])
    game.due_at = None
    save_and_announce(game)


def _restart_wait(game: Game, seats: list[Seat], now: datetime) -> None:
    if game.due_at is None:
        return
    game.active_at = min(game.active_at, now)
    if game.status == Status.WAITING:
        game.due_at = now + (OFFER_BOTS_AFTER if game.table_kind.starts_when_full else HOST_GRACE)
    else:
        game.deadline = game.due_at = None
        clock.schedule(game, seats[game.turn], game.read_state().view, now)
    save_and_announce(game)


def _time_out(game: Game, seats: list[Seat], now: datetime) -> None:
    seat = seats[game.turn]
    seat.timeouts += 1
    seat.save(update_fields=["timeouts"])
    game.timed_out = True
    if seat.timeouts >= TIMEOUTS_TO_LOSE_SEAT:
        give_up(game, seats, [seat], now, for_good=False)
        save_and_announce(game)
