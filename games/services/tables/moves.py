"""The one path of a move: from a socket, a form, a bot, quick play or a time-out."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import Error, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules
from games.errors import BadInput, NotAllowed, Refused, Unavailable
from games.models import Game, Mover, Seat, Status, prepared, turn_log
from games.queries.people.sessions import Login, is_current
from games.queries.tables.facts import kept_facts
from games.queries.tables.soundness import refusing_damage
from games.queries.tables.table import Position
from games.words.reasons import say_reason

from . import due_times, taps
from .changing import announce, lock, save_and_announce
from .endings import finish
from .events import move_made, turn_began
from .guards import require_status

logger = logging.getLogger(__name__)


class StaleMove(Refused):
    """The sender had not seen the latest move. A double tap is one, so it needs no scolding."""


class LoggedOut(NotAllowed):
    """The session that a socket was opened with has ended."""


def submit_move(
    code: str, login: Login | None, move: object, version: object, first_tap: object = None
) -> None:
    """Make a person's move. The last three are as the client sent them.

    A page repeats a wrong `first_tap` with the move, which may overtake the tap's own message.
    """
    if not isinstance(move, str) or not _is_version(version):
        raise BadInput(_("A move needs its text and the version of the table that you saw."))
    refusal = None
    with _own_turn(code, login, version) as (game, seats):
        seat, state = seats[game.turn], game.read_state()
        if taps.is_counting(seat, state.view):
            taps.publish_wrong(game, seat, state.view, taps.read_spot(first_tap))
            taps.publish(game, seat, state.view, taps.spot_of(move))
            refusal = taps.refusal_of(seat, state.view, move)
        if refusal is None:
            if seat.timeouts:
                seat.timeouts = 0
                seat.save(update_fields=["timeouts"])
            game.timed_out = False
            make_move(game, seats, state, move, Mover.PERSON, timezone.now())
    if refusal:
        raise refusal  # after the commit, which keeps the wrong tap


def submit_tap(
    code: str, login: Login | None, tap: object, version: object
) -> rules.PublicView | None:
    """Hear of a wrong tap, which changes no table. Gives the view, if there is a card to count."""
    spot = taps.read_spot(tap)
    if spot is None or not _is_version(version):
        raise BadInput(_("A tap needs its spot and the version of the table that you saw."))
    with _own_turn(code, login, version) as (game, seats):
        seat, view = seats[game.turn], game.read_state().view
        if not taps.is_counting(seat, view):
            return None
        taps.publish_wrong(game, seat, view, spot)
        return view


def make_move(
    game: Game, seats: Sequence[Seat], state: rules.State, move: str, mover: Mover, now: datetime
) -> None:
    """Apply, store and announce a move. The caller holds the game's lock."""
    try:
        after, events = rules.apply(state, move)
    except rules.IllegalMove:
        raise BadInput(say_reason(rules.illegal_because(state.view, move))) from None
    if facts := kept_facts(game, len(seats)):
        game.facts = facts.after(state.view, events, after.view).to_text()
    game.write_state(after)
    game.version += 1
    game.active_at = now
    game.log = turn_log.append(game.log, state.view.turns, events, timed_out=mover == Mover.CLOCK)
    prepared.insert_move(game, state.view.turn, move, mover)
    if after.view.winner is not None:
        finish(game, seats, now)
        save_and_announce(game)
        return
    due_times.schedule_after_move(game, seats[game.turn], after.view, now)
    if after.view.turns != state.view.turns:
        turn_began.send(None, game=game, seats=seats)
    game.revision += 1
    prepared.save_move(game)
    announce(move_made, code=game.code, position=Position.of(game, after.view))


def _is_version(version: object) -> bool:
    return re.fullmatch("[0-9]{1,9}", str(version)) is not None


@contextmanager
def _own_turn(
    code: str, login: Login | None, version: object
) -> Iterator[tuple[Game, Sequence[Seat]]]:
    """The locked game and its seats, for someone who may move in it now."""
    if login is None:
        raise NotAllowed(_("You are watching this game, so you cannot move."))
    try:
        with transaction.atomic():
            game = lock(code)
            seats = prepared.bare_seats(game)
            with refusing_damage(game, seats):
                _check_mover(game, seats, login, int(str(version)))
                yield game, seats
    except Error as error:
        logger.error("A move at table %s could not be stored: %s", code, error)
        raise Unavailable(_why_not_stored(error)) from error


def _check_mover(game: Game, seats: Sequence[Seat], login: Login, version: int) -> None:
    if not is_current(login):
        raise LoggedOut(_("You have been logged out. Log in again to play on."))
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


def _why_not_stored(error: Error) -> str:
    text = str(error).lower()
    if "disk is full" in text or "no space left" in text:
        return _(
            "The server's disk is full, so that move was not made. "
            "Your game is safe: try again in a moment."
        )
    return _(
        "The server cannot reach its storage just now, so that move was not made. "
        "Your game is safe: try again in a moment."
    )
