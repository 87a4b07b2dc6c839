"""Which moves are legal, and why the others are not. The public view is enough to tell."""

import re

from .cards import NUMBERS, STEAL, Card, a_card, card_name
from .options import BICYCLE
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
    """The reason that a player would be given, or None if the move is legal."""
    if move in legal_moves(view):
        return None
    if not isinstance(move, str) or not _MOVE.fullmatch(move):
        return "That is not a move. The moves are draw, take, place S, steal P S and discard."
    if view.winner is not None:
        return "The game is over."
    verb, *numbers = move.split()
    card = view.held
    if card is None:
        if verb != TAKE:
            return "You are not holding a card yet. Draw one first."
        if not view.discard:
            return "The discard pile is empty."
        return why_unusable(view, view.discard[-1])
    if verb in (DRAW, TAKE):
        first = "Play" if _plays(view, card) else "Discard"
        return f"You are already holding {a_card(card)}. {first} it first."
    if verb == DISCARD:
        if view.must_play:
            return f"You picked that {card_name(card)} yourself, so you must play it."
        return f"You can use that {card_name(card)}, so you must play it."
    if verb == "place":
        return _why_not_there(view, card, int(numbers[0]))
    return _why_not_stolen(view, card, int(numbers[0]), int(numbers[1]))


def why_unusable(view: PublicView, card: Card) -> str | None:
    """Why the seat whose turn it is has no use for this card, or None if it has one."""
    if _plays(view, card):
        return None
    if card == STEAL:
        return "There is nothing to steal yet."
    if card not in NUMBERS:
        return f"The {card_name(card)} has no spot."
    if NUMBERS[card] > len(view.layouts[view.turn]):
        return f"You have no spot {NUMBERS[card]}."
    return f"Spot {NUMBERS[card]} is already filled."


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


def _why_not_there(view: PublicView, card: Card, spot: int) -> str | None:
    if not 1 <= spot <= len(view.layouts[view.turn]):
        return f"You have no spot {spot}."
    if card in view.options.wild_cards:
        return "A wild card needs a face-down spot."
    if card == STEAL:
        return "A Steal has no spot. It takes a card from another player."
    if NUMBERS.get(card, spot) != spot:
        return f"The {card_name(card)} only goes in spot {NUMBERS[card]}."
    return why_unusable(view, card)


def _why_not_stolen(view: PublicView, card: Card, seat: int, spot: int) -> str:
    if card != STEAL:
        return "You need a Steal card to steal."
    if seat == view.turn:
        return "You cannot steal from yourself."
    if seat >= len(view.layouts):
        return f"There is no seat {seat}."
    if not 1 <= spot <= len(view.layouts[seat]):
        return f"That player has no spot {spot}."
    target = view.layouts[seat][spot - 1]
    if target is None:
        return "Face-down cards cannot be stolen."
    return f"You can only steal a card that you can use. {why_unusable(view, target)}"
