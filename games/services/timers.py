"""Everything that happens because time has passed. Any process may run it, at any `now`."""

import logging
import random
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min

from games import bots
from games.models import Game, Kind, Seat, Status
from games.queries.table import seats_of

from . import pace
from .absence import give_up
from .changes import lock, pass_host_on, save_and_announce
from .play import make_move

logger = logging.getLogger(__name__)

TIMEOUTS_TO_LOSE_SEAT = 3
LONG_OVERDUE = timedelta(seconds=5)  # a clock found this late means that the site was down
TIME_TO_RECONNECT = timedelta(seconds=20)
RETRY_AFTER = timedelta(seconds=30)
BATCH = 10  # games in one go, so that people's moves get a turn at the database in between

_chance = random.Random()


def run_due(now: datetime) -> datetime | None:
    """Act once in each game that is due, and say when the next one is."""
    due = Game.objects.filter(due_at__lte=now).order_by("due_at")
    for code in list(due.values_list("code", flat=True)[:BATCH]):
        try:
            with transaction.atomic():
                _act(lock(code), now)
        except Exception:
            logger.exception("Table %s could not move on, and will be tried again", code)
            due.filter(code=code).update(due_at=now + RETRY_AFTER)
    next_due: datetime | None = Game.objects.exclude(due_at=None).aggregate(at=Min("due_at"))["at"]
    return next_due


def restart_clocks(now: datetime) -> None:
    """After an outage, however short: clocks with no time left to reconnect start afresh."""
    running = Game.objects.filter(due_at__lt=now + TIME_TO_RECONNECT).exclude(deadline=None)
    for code in list(running.values_list("code", flat=True)):
        with transaction.atomic():
            game = lock(code)
            if game.deadline:
                _restart_clock(game, seats_of(game), now)


def _act(game: Game, now: datetime) -> None:
    if game.due_at is None or game.due_at > now:
        return  # another process, or the player, was quicker
    seats = seats_of(game)
    if game.status == Status.WAITING:
        _end_wait(game, seats)
        return
    state, seat = game.read_state(), seats[game.turn]
    mover = pace.automatic_mover(game, seat, state.view)
    if mover is None:
        if game.deadline is None or now - game.deadline > LONG_OVERDUE:
            _restart_clock(game, seats, now)
            return
        _time_out(game, seats, now)
        mover = pace.automatic_mover(game, seat, state.view)
    if game.is_over or mover is None:
        save_and_announce(game)
        return
    make_move(
        game, seats, state, bots.choose(state.view, pace.level_for(seat), _chance), mover, now
    )


def _end_wait(game: Game, seats: list[Seat]) -> None:
    if game.kind == Kind.QUICK:
        game.offers_bots = True
    else:
        pass_host_on(game, [seat for seat in seats if not seat.is_away])
    game.due_at = None
    save_and_announce(game)


def _restart_clock(game: Game, seats: list[Seat], now: datetime) -> None:
    game.deadline = game.due_at = None
    pace.schedule(game, seats[game.turn], game.read_state().view, now)
    save_and_announce(game)


def _time_out(game: Game, seats: list[Seat], now: datetime) -> None:
    seat = seats[game.turn]
    seat.timeouts += 1
    seat.save(update_fields=["timeouts"])
    game.timed_out = True
    if seat.timeouts >= TIMEOUTS_TO_LOSE_SEAT:
        give_up(game, seats, [seat], now, for_good=False)
        game.save()
