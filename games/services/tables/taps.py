"""Where someone at a counting level taps while they hold a number."""

import re

from django.utils.translation import gettext as _

from games import rules
from games.accounts.models import COUNTING_LEVELS, PlayStyle
from games.errors import BadInput
from games.models import Game, Seat
from games.models.first_taps import TRASH
from games.rules import PublicView
from games.rules.cards import NUMBERS
from games.rules.moves import DISCARD, unusable_because
from games.rules.options import MAX_SPOTS
from games.words.reasons import say_reason

from .events import spot_tapped

_SPOT_OF_MOVE = {DISCARD: TRASH} | {f"place {spot}": spot for spot in range(1, MAX_SPOTS + 1)}


def is_counting(seat: Seat, view: PublicView) -> bool:
    return seat.style in COUNTING_LEVELS and view.held in NUMBERS


def placeable_number(view: PublicView) -> int | None:
    """The number in hand, unless its spot is filled or missing."""
    if view.held is None or unusable_because(view, view.held):
        return None
    return NUMBERS.get(view.held)


def read_spot(sent: object) -> int | None:
    """
    >>> read_spot("7"), read_spot(0), read_spot("11"), read_spot(None)
    (7, 0, None, None)
    """
    return int(str(sent)) if re.fullmatch("[0-9]|10", str(sent)) else None


def spot_of(move: str) -> int | None:
    return _SPOT_OF_MOVE.get(move)


def publish(game: Game, seat: Seat, view: PublicView, spot: int | None) -> None:
    number = placeable_number(view)
    if number and spot is not None and spot <= len(view.layouts[view.turn]):
        spot_tapped.send(None, game=game, seat=seat, number=number, spot=spot)


def publish_wrong(game: Game, seat: Seat, view: PublicView, spot: int | None) -> None:
    """Only the move itself can be the right answer."""
    if spot != placeable_number(view):
        publish(game, seat, view, spot)


def refusal_of(seat: Seat, view: PublicView, move: str) -> BadInput | None:
    reason = rules.illegal_because(view, move)
    if reason is None:
        return None
    if seat.style == PlayStyle.DOTS and (reason.card or reason.number):  # it would name the card
        return BadInput(_("Count the dots. Where does it go?"))
    return BadInput(say_reason(reason))
