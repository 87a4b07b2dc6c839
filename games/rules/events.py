"""What a move made happen, in order. Events hold public facts only."""

from enum import StrEnum
from typing import NamedTuple

from .cards import Card


class EventKind(StrEnum):
    DREW = "drew"  # card
    TOOK = "took"  # card
    PLACED = "placed"  # card, spot, uncovered
    STOLE = "stole"  # card, spot, victim
    DISCARDED = "discarded"  # card
    RESHUFFLED = "reshuffled"
    FILLED = "filled"  # the seat's layout is full
    NEW_LAYOUT = "new_layout"  # Extended Play: for this seat alone
    DEALT = "dealt"  # a new hand, which this seat starts
    WON = "won"


class Event(NamedTuple):
    kind: EventKind
    seat: int
    card: Card | None = None
    spot: int | None = None
    uncovered: Card | None = None
    victim: int | None = None
