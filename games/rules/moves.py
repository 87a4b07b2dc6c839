"""Which moves are legal, and why the others are not. The public view is enough to tell."""

import re

from .cards import NUMBERS, STEAL, Card
from .options import BICYCLE
from .reasons import Reason, Why
from .state import PublicView, State

DRAW = "draw"
TAKE = "take"
DISCARD = "discard"

_NUMBER = "(0|[1-9][0-9]{0,2})"
_MOVE = re.compile(f"draw|take|discard|place {_NUMBER}|steal {_NUMBER} {_NUMBER}")


def legal_moves(position: State | PublicView) -> tuple[str, ...]:
    """Every move that the seat whose turn it is may make; none once the game is over."""
    view = position.view if isinstance(position, State) else position
    if view.winner is not None:
        return ()
    card = view.held
    if card is None:
        return (DRAW, TAKE) if view.discard and _plays(view, view.discard[-1]) else (DRAW,)
    plays = _plays(view, card)
    return (*plays, DISCARD) if not plays or _may_decline(view, card) else plays


def why_illegal(view: PublicView, move: str) -> str | None:
    """The reason that a player would be given, in English, or None if the move is legal."""
    reason = illegal_because(view, move)
    return str(reason) if reason else None


def illegal_because(view: PublicView, move: str) -> Reason | None:
    if move in legal_moves(view):
        return None
    if not isinstance(move, str) or not _MOVE.fullmatch(move):
        return Reason(Why.NOT_A_MOVE)
    if view.winner is not None:
        return Reason(Why.GAME_OVER)
    verb, *numbers = move.split()
    card = view.held
    if card is None:
        if verb != TAKE:
            return Reason(Why.NOT_HOLDING)
        if not view.discard:
            return Reason(Why.EMPTY_DISCARD)
        return unusable_because(view, view.discard[-1])
    if verb in (DRAW, TAKE):
        return Reason(Why.PLAY_FIRST if _plays(view, card) else Why.DISCARD_FIRST, card)
    if verb == DISCARD:
        return Reason(Why.PICKED if view.must_play else Why.USABLE, card)
    if verb == "place":
        return _why_not_there(view, card, int(numbers[0]))
    return _why_not_stolen(view, card, int(numbers[0]), int(numbers[1]))


def unusable_because(view: PublicView, card: Card) -> Reason | None:
    """Why the seat whose turn it is has no use for this card, or None if it has one."""
    if _plays(view, card):
        return None
    if card == STEAL:
        return Reason(Why.NOTHING_TO_STEAL)
    if card not in NUMBERS:
        return Reason(Why.DEAD_CARD, card)
    is_there = NUMBERS[card] <= len(view.layouts[view.turn])
    return Reason(Why.SPOT_FILLED if is_there else Why.NO_SUCH_SPOT, number=NUMBERS[card])


def _spots_for(view: PublicView, card: Card) -> list[int]:
    layout = view.layouts[view.turn]
    number = NUMBERS.get(card)
    if number is None:
        if card not in view.options.wild_cards:
            return []
        return [spot for spot, there in enumerate(layout, 1) if there is None]
    # A face-up card is either the spot's own number or a wild.
    return [number] if number <= len(layout) and layout[number - 1] not in NUMBERS else []


def _plays(view: PublicView, card: Card) -> tuple[str, ...]:
    if card != STEAL:
        return tuple([f"place {spot}" for spot in _spots_for(view, card)])
    return tuple(
        f"steal {seat} {spot}"
        for seat, layout in enumerate(view.layouts)
        if seat != view.turn
        for spot, there in enumerate(layout, 1)
        if there is not None and _spots_for(view, there)
    )


def _may_decline(view: PublicView, card: Card) -> bool:
    if view.must_play or view.options.edition != BICYCLE:
        return False
    if card == STEAL:
        return True
    return card in NUMBERS and view.layouts[view.turn][NUMBERS[card] - 1] is not None


def _why_not_there(view: PublicView, card: Card, spot: int) -> Reason | None:
    if not 1 <= spot <= len(view.layouts[view.turn]):
        return Reason(Why.NO_SUCH_SPOT, number=spot)
    if card in view.options.wild_cards:
        return Reason(Why.WILD_NEEDS_FACE_DOWN)
    if card == STEAL:
        return Reason(Why.STEAL_HAS_NO_SPOT)
    if NUMBERS.get(card, spot) != spot:
        return Reason(Why.WRONG_SPOT, card, NUMBERS[card])
    return unusable_because(view, card)


def _why_not_stolen(view: PublicView, card: Card, seat: int, spot: int) -> Reason:
    if card != STEAL:
        return Reason(Why.NEEDS_STEAL)
    if seat == view.turn:
        return Reason(Why.OWN_SEAT)
    if seat >= len(view.layouts):
        return Reason(Why.NO_SUCH_SEAT, number=seat)
    if not 1 <= spot <= len(view.layouts[seat]):
        return Reason(Why.VICTIM_LACKS_SPOT, number=spot)
    target = view.layouts[seat][spot - 1]
    if target is None:
        return Reason(Why.FACE_DOWN)
    return Reason(Why.UNUSABLE_THEFT, because=unusable_because(view, target))
