"""A stored game as a record. It holds the seed, so only a game that is over has one to show."""

from functools import lru_cache
from sys import intern
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import rules
from games.models import Game, turn_log
from games.rules import EventKind
from games.rules.facts import is_new_wild
from games.tools.errors import NotAllowed, Refused

from .integrity import is_damaged, sound_state
from .readiness import namesakes_before, numbered
from .table import seats_of


def record_of(game: Game) -> dict[str, Any]:
    """Whether or not it is over. `result` is the stored position, so checking it checks both."""
    state = game.read_state()
    view = state.view
    return {
        "format": rules.record.RECORD_FORMAT,
        "rules": view.options.to_json(),
        "seed": state.seed,
        "seed_hash": game.seed_hash,
        "first": game.first,
        "moves": list(game.moves.filter(number__lte=game.version).values_list("text", flat=True)),
        "result": rules.record.result_of(view),
    }


def public_record(game: Game) -> dict[str, Any]:
    require_over(game)
    seats = seats_of(game)
    return record_of(game) | {
        "players": [
            numbered(seat.name_at_table(game), namesakes_before(game, seats, seat))
            for seat in seats
        ],
        "places": [seat.place for seat in seats],
        "ending": game.ending,
        "started_at": game.started_at,
        "finished_at": game.finished_at,
    }


def require_over(game: Game) -> None:
    if not game.may_reveal_cards:
        raise NotAllowed(_("The cards stay secret until this game is over."))
    if sound_state(game, seats_of(game)) is None:
        raise Refused(_("This table closed before any cards were dealt."))


# Whether a stored game is sound, told without giving away a running game's cards.


UNREADABLE = "The stored position cannot be read."


def is_readable(game: Game) -> bool:
    return not is_damaged(game, seats_of(game))


def fault_in(game: Game) -> str:
    """What is wrong with a dealt game's record, or nothing if it holds."""
    if not is_readable(game):
        return UNREADABLE
    try:
        replayed = rules.check_record(record_of(game))
    except rules.RecordError as error:
        # The cause may quote the seed, or a card that is still face down.
        return str(error) if game.may_reveal_cards else "The cause is shown once the game is over."
    if replayed != game.read_state():
        return "The moves do not lead to the stored position."
    return ""


# A game that is over, at any of its moves. It holds the hidden cards.
#
# A process plays the game through once and keeps checkpoints, so a late move costs no more to reach
# than an early one.


CHECKPOINT_MOVES = 32
GAMES_KEPT = 64
_DEALS = (EventKind.DEALT, EventKind.NEW_LAYOUT)


class Moment(NamedTuple):
    state: rules.State
    events: tuple[rules.Event, ...]  # that led to it
    log: str  # as `Game.log` was then

    def followed_by(self, state: rules.State, events: tuple[rules.Event, ...]) -> "Moment":
        return Moment(state, events, turn_log.append(self.log, self.state.view.turns, events))


class History(NamedTuple):
    """A move's number counts from 1, and 0 is the deal."""

    moves: tuple[str, ...]
    checkpoints: tuple[Moment, ...]
    deals: tuple[int, ...]  # the moves at which a hand was dealt
    wilds: tuple[int, ...]  # those at which a wild came to light

    def at(self, move: int) -> Moment:
        checkpoint, further = divmod(move, CHECKPOINT_MOVES)
        moment = self.checkpoints[checkpoint]
        for text in self.moves[move - further : move]:
            moment = moment.followed_by(*rules.apply(moment.state, text))
        return moment


def history_of(game: Game) -> History:
    """Refuses a game that is not over. Raises RecordError if its moves cannot be played."""
    require_over(game)
    state = game.read_state()
    # Cached by the moves and not by the game, whose moves a restore can change.
    made = game.moves.filter(number__lte=game.version).values_list("text", flat=True)
    return _played(state.view.options, state.seed, game.first, tuple(map(intern, made)))


@lru_cache(maxsize=GAMES_KEPT)
def _played(options: rules.Options, seed: str, first: int, moves: tuple[str, ...]) -> History:
    positions = rules.positions(options, seed, first, moves)
    try:
        moment = Moment(*next(positions), log="")
    except rules.InvalidOptions as error:
        raise rules.RecordError(str(error)) from error
    checkpoints, deals, wilds = [moment], [0], []
    for number, (state, events) in enumerate(positions, 1):
        if any(event.kind in _DEALS for event in events):
            deals.append(number)
        if any(is_new_wild(event, moment.state.view) for event in events):
            wilds.append(number)
        moment = moment.followed_by(state, events)
        if number % CHECKPOINT_MOVES == 0:
            checkpoints.append(moment)
    return History(moves, tuple(checkpoints), tuple(deals), tuple(wilds))
