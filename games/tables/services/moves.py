"""The one path of a move: from a socket, a form, a bot, quick play or a time-out."""

import logging
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime
from functools import partial

from django.db import Error, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules
from games.accounts.models import COUNTING_LEVELS, PLAIN_CARDS
from games.models import Game, Mover, Seat, Status, turn_log
from games.models.counting import TRASH
from games.people.queries.sessions import Login, login_now
from games.rules import PublicView
from games.rules.cards import NUMBERS
from games.rules.moves import DISCARD, unusable_because
from games.rules.options import MAX_SPOTS
from games.tables.queries.outcome import kept_facts
from games.tables.queries.table import Position
from games.tables.signals import move_made, move_stored, spot_tapped
from games.tools.errors import BadInput, NotAllowed, Refused, Unavailable
from games.tools.signals import announce
from games.words.reasons import say_reason

from . import clock, fast_path
from .endings import finish
from .locking import locked, require_status, save_and_announce

logger = logging.getLogger(__name__)

_SPOT_OF_MOVE = {DISCARD: TRASH} | {f"place {spot}": spot for spot in range(1, MAX_SPOTS + 1)}


class StaleMove(Refused):
    """The sender had not seen the latest move. A double tap is one, so it needs no scolding."""


class LoggedOut(NotAllowed):
    """The session that a socket was opened with has ended."""


class _NeedsLock(Exception):
    """The move ends the game, so the results must be stored with it."""


def submit_move(
    code: str, login: Login | None, move: object, version: object, first_tap: object = None
) -> None:
    """Make a person's move. The last three are as the client sent them.

    A page repeats a wrong `first_tap` with the move, which may overtake the tap's own message.
    """
    began = time.perf_counter()
    if not isinstance(move, str) or (seen := _read_version(version)) is None:
        raise BadInput(_("A move needs its text and the version of the table that you saw."))
    if login and _move_from_memory(code, login, move, seen, first_tap, began):
        return
    refusal = None
    with _own_turn(code, login, seen) as (game, seats):
        seat, state = seats[game.turn], game.read_state()
        if _is_counting(seat, state.view):
            _report_tap(game, seat, state.view, seen, first_tap, move)
            refusal = _refusal_while_counting(seat, state.view, move)
        if refusal is None:
            if seat.timeouts:
                seat.timeouts = 0
                seat.save(update_fields=["timeouts"])
            make_move(game, seats, state, move, Mover.PERSON, timezone.now(), began=began)
    if refusal:
        raise refusal  # after the commit, which keeps the wrong tap


def _move_from_memory(
    code: str, login: Login, move: str, version: int, first_tap: object, began: float
) -> bool:
    """Try with no lock and no read. Memory may be stale, so only the stored game can refuse."""
    if (kept := fast_path.take(code)) is None:
        return False
    game, seats, state = kept
    if (seat := seats[game.turn]).timeouts:
        return False  # the seat must be stored with the move
    is_counting = _is_counting(seat, state.view)
    together = transaction.atomic() if is_counting else nullcontext()
    with _storing(code), suppress(Refused, _NeedsLock), together:
        _check_turn(game, seats, login, version)
        now = timezone.now()
        make_move(game, seats, state, move, Mover.PERSON, now, unlocked_by=login, began=began)
        if is_counting:  # only now, since every writer takes the game's row first
            _report_tap(game, seat, state.view, version, first_tap, move)
        return True
    return False


def make_move(
    game: Game,
    seats: Sequence[Seat],
    state: rules.State,
    move: str,
    mover: Mover,
    now: datetime,
    *,
    unlocked_by: Login | None = None,
    began: float | None = None,
) -> None:
    """Apply, store and announce a move.

    The caller holds the game's lock, or else passes a login for the database to check.
    The move is timed from `began`, or else from here.
    """
    began = began or time.perf_counter()
    try:
        after, events = rules.apply(state, move)
    except rules.IllegalMove:
        raise BadInput(say_reason(rules.illegal_because(state.view, move))) from None
    old_snapshot, is_won = game.snapshot, after.view.winner is not None
    if is_won and unlocked_by:
        raise _NeedsLock
    if facts := kept_facts(game, len(seats)):
        game.facts = facts.after(state.view, events, after.view).to_text()
    game.write_state(after)
    game.version += 1
    game.revision += 1
    game.active_at = now
    game.timed_out &= mover != Mover.PERSON
    game.log = turn_log.append(game.log, state.view.turns, events, timed_out=mover == Mover.CLOCK)
    if not is_won:
        clock.schedule_after_move(game, seats[game.turn], after.view, now)
    if not fast_path.store_move(game, old_snapshot, state.view.turn, move, mover, unlocked_by):
        raise StaleMove(_("The table had moved on. Here it is now."))
    if move_stored.has_listeners():
        announce(move_stored, mover=mover, began=began)
    if is_won:
        finish(game, seats, now)
        save_and_announce(game)
    else:
        transaction.on_commit(partial(fast_path.keep, game, seats, after))
        announce(move_made, code=game.code, position=Position.of(game, after.view))


def _read_version(sent: object) -> int | None:
    return int(str(sent)) if re.fullmatch("[0-9]{1,9}", str(sent)) else None


@contextmanager
def _own_turn(code: str, login: Login | None, version: int) -> Iterator[tuple[Game, list[Seat]]]:
    """The locked game and its seats, for someone who may move in it now."""
    if login is None:
        raise NotAllowed(_("You are watching this game, so you cannot move."))
    with _storing(code), locked(code) as (game, seats):
        if (login := login_now(login)) is None:
            raise LoggedOut(_("You have been logged out. Log in again to play on."))
        _check_turn(game, seats, login, version)
        yield game, seats


def _check_turn(game: Game, seats: Sequence[Seat], login: Login, version: int) -> None:
    if not any(seat.is_moved_by(login) for seat in seats):
        raise NotAllowed(_("You are watching this game, so you cannot move."))
    if version != game.version:
        raise StaleMove(_("The table had moved on. Here it is now."))
    require_status(game, Status.PLAYING)
    if game.is_paused:
        raise Refused(_("This game is paused."))
    seat = seats[game.turn]
    if not seat.is_moved_by(login):
        raise NotAllowed(_("It is %(name)s's turn.") % {"name": seat.shown_name(game)})
    if seat.resigned:
        raise NotAllowed(_("You have resigned from this game."))
    if seat.left_at:
        raise NotAllowed(_("The computer is playing for you. Take your seat back first."))


@contextmanager
def _storing(code: str) -> Iterator[None]:
    try:
        yield
    except Error as error:
        logger.error("A move at table %s could not be stored: %s", code, error)
        raise Unavailable(_why_not_stored(error)) from error


def _why_not_stored(error: Error) -> str:
    text = str(error).lower()
    if "disk is full" in text or "no space left" in text:
        return _(
            "The server's disk is full, so that move was not made. "
            "Your game is safe: try again in a moment."
        )
    if "did not answer" in text:  # what was sent may be stored when it wakes
        return _(
            "The server's storage is not answering, so that move may not have been made. "
            "Your game is safe: try again in a moment."
        )
    return _(
        "The server cannot reach its storage just now, so that move was not made. "
        "Your game is safe: try again in a moment."
    )


# Where someone at a counting level taps while they hold a number.


def submit_tap(code: str, login: Login | None, tap: object, version: object) -> PublicView | None:
    """Hear of a wrong tap, which changes no table. Gives the view, if there is a card to count."""
    spot, seen = _read_spot(tap), _read_version(version)
    if spot is None or seen is None:
        raise BadInput(_("A tap needs its spot and the version of the table that you saw."))
    with _own_turn(code, login, seen) as (game, seats):
        seat, view = seats[game.turn], game.read_state().view
        if not _is_counting(seat, view):
            return None
        _report_tap(game, seat, view, seen, spot)
        return view


def placeable_number(view: PublicView) -> int | None:
    """The number in hand, unless its spot is filled or missing."""
    if view.held is None or unusable_because(view, view.held):
        return None
    return NUMBERS.get(view.held)


def _is_counting(seat: Seat, view: PublicView) -> bool:
    return seat.style in COUNTING_LEVELS and view.held in NUMBERS


def _read_spot(sent: object) -> int | None:
    """
    >>> _read_spot("7"), _read_spot(0), _read_spot("11"), _read_spot(None)
    (7, 0, None, None)
    """
    return int(str(sent)) if re.fullmatch("[0-9]|10", str(sent)) else None


def _report_tap(
    game: Game, seat: Seat, view: PublicView, version: int, wrong_tap: object, move: str = ""
) -> None:
    """The first of the two that is a spot. Only the move itself can be the right answer."""
    if (number := placeable_number(view)) is None:
        return
    wrong, size = _read_spot(wrong_tap), len(view.layouts[view.turn])
    for spot in (None if wrong == number else wrong, _SPOT_OF_MOVE.get(move)):
        if spot is not None and spot <= size:
            where = {"game": game, "seat": seat, "version": version, "hand": view.hand}
            spot_tapped.send(None, number=number, spot=spot, **where)
            return


def _refusal_while_counting(seat: Seat, view: PublicView, move: str) -> BadInput | None:
    reason = rules.illegal_because(view, move)
    if reason is None:
        return None
    if seat.card_set != PLAIN_CARDS and (reason.card or reason.number):  # it would give the answer
        return BadInput(_("Where does it go?"))
    return BadInput(say_reason(reason))
