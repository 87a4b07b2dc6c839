"""When the site next acts by itself at a running table: a bot, quick play or the turn clock."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games import rules
from games.accounts.models import PlayStyle
from games.models import Game, Mover, Seat, Speed, Status
from games.tables.queries.integrity import is_damaged

from .locking import changing

SECONDS_A_MOVE = {Speed.RELAXED: 1.9, Speed.NORMAL: 1.15, Speed.FAST: 0.45}
QUICK_PLAY_SHARE = 0.6  # your own forced moves need less time to follow than a bot's
DEAL_PAUSE = 1.5  # in moves
HAND_END_PAUSE = 5.0  # in seconds, to read the standings
MID_TURN_SECONDS = 10  # left on the clock after any move, so that a long chain is never cut short
LONGEST_TURN_SECONDS = 180


def automatic_mover(game: Game, seat: Seat, view: rules.PublicView) -> Mover | None:
    """Who makes the next move, if the seat's person does not."""
    if seat.is_played_by_computer:
        return Mover.BOT
    if game.timed_out:
        return Mover.CLOCK
    if seat.style != PlayStyle.QUICK or view.held is None:
        return None
    places_wild = seat.auto_wild and view.held in view.options.wild_cards
    return Mover.QUICK if places_wild or len(rules.legal_moves(view)) == 1 else None


def longest_wait(turn_seconds: int = 0) -> timedelta:
    """Nothing is ever due later than this, unless the system's clock has been set back."""
    pauses = 2 * HAND_END_PAUSE * settings.TRASH_PACE
    return timedelta(seconds=max(turn_seconds, LONGEST_TURN_SECONDS) + pauses + MID_TURN_SECONDS)


def schedule(game: Game, seat: Seat, view: rules.PublicView, now: datetime) -> None:
    """Set the deadline and due time for the seat whose turn it is. A running clock runs on."""
    if game.is_paused:
        game.deadline = game.due_at = None
        return
    mover = automatic_mover(game, seat, view)
    if not game.turn_seconds or mover in (Mover.BOT, Mover.CLOCK):
        game.deadline = None
    elif game.deadline is None:
        game.deadline = now + timedelta(seconds=game.turn_seconds + _pause(game, view))
    if mover is None:
        game.due_at = game.deadline
        return
    seconds = SECONDS_A_MOVE[Speed(game.speed)] * settings.TRASH_PACE
    seconds *= QUICK_PLAY_SHARE if mover == Mover.QUICK else 1
    due_at = now + timedelta(seconds=seconds + _pause(game, view))
    # Fiddling with options must not put off a move that is already due.
    game.due_at = min(due_at, game.due_at or due_at)


def schedule_after_move(game: Game, seat: Seat, view: rules.PublicView, now: datetime) -> None:
    game.due_at = None
    if view.held is None:
        game.deadline, game.timed_out = None, False
    elif game.turn_seconds:
        game.deadline = max(game.deadline or now, now + timedelta(seconds=MID_TURN_SECONDS))
    schedule(game, seat, view, now)


def _pause(game: Game, view: rules.PublicView) -> float:
    if view.hand_end:
        seconds = HAND_END_PAUSE
    else:
        seconds = DEAL_PAUSE * SECONDS_A_MOVE[Speed(game.speed)] if game.version == 0 else 0
    return seconds * float(settings.TRASH_PACE)


# Holding a running game still: nobody moves, and no bot or clock does.


def set_paused(code: str, is_paused: bool) -> None:
    with changing(code) as (game, seats):
        if game.status != Status.PLAYING or game.is_paused == is_paused or is_damaged(game, seats):
            return
        # Nobody has been slow for having listened.
        game.is_paused, game.active_at = is_paused, timezone.now()
        schedule(game, seats[game.turn], game.read_state().view, game.active_at)
