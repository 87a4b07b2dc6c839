"""Whether a stored game can be read. One that cannot is named in the log, and stops alone."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games import rules
from games.models import Game, Seat, turn_log
from games.tools.errors import Damaged

logger = logging.getLogger(__name__)

# What reading nonsense raises. Their messages may quote a hidden card, so none is logged.
_NONSENSE = (ValueError, LookupError, TypeError, AttributeError, AssertionError, RecursionError)


def sound_state(game: Game, seats: Sequence[Seat]) -> rules.State | None:
    """None before the deal. Raises Damaged unless the position and the log make sense."""
    if not game.snapshot and game.started_at is None:
        return None
    try:
        state = game.read_state()
        if _adds_up(state, game, len(seats)):
            return state
    except _NONSENSE:
        pass
    logger.error("Table %s is damaged. Restore a backup, or abort it in admin", game.code)
    raise Damaged


def is_damaged(game: Game, seats: Sequence[Seat]) -> bool:
    try:
        sound_state(game, seats)
    except Damaged:
        return True
    return False


@contextmanager
def refusing_damage(game: Game, seats: Sequence[Seat]) -> Iterator[None]:
    """For work that trusts the position. Only a failure has it checked, so a move pays nothing."""
    try:
        yield
    except _NONSENSE:
        sound_state(game, seats)
        raise


def _adds_up(state: rules.State, game: Game, seat_count: int) -> bool:
    view = state.view
    rules.legal_moves(view)
    layouts = rules.revealed_layouts(state)
    cards = [*state.stock, *view.discard, *filter(None, [view.held])]
    cards += [card for layout in layouts for card in layout]
    turns = map(turn_log.read_turn, game.log.splitlines())
    named = [event.seat for turn in turns for move in turn.moves for event in move]
    counts = (view.hand, view.turns, view.chain, state.shuffles, *view.sizes, *view.longest_chains)
    return (
        len(cards) == len(view.options.deck())
        and set(cards) <= set(view.options.deck())
        and len(layouts) == len(view.sizes) == len(view.longest_chains) == seat_count
        and {view.turn, view.winner or 0, *named} <= set(range(seat_count))
        and view.turn == game.turn
        and all(type(count) is int for count in counts)
    )
