"""The game of Trash, on the standard library alone. These names are a public contract."""

from .cards import Card, seed_hash
from .engine import apply, new_game
from .errors import IllegalMove, InvalidOptions, RecordError, RulesError
from .events import Event, EventKind
from .moves import illegal_because, legal_moves, why_illegal
from .options import Options
from .placings import placings
from .reasons import Reason, Why
from .record import Record, check_record, make_record, positions, revealed_layouts
from .snapshot import from_snapshot, to_snapshot
from .state import PublicView, State, public_view

__all__ = [
    "Card",
    "Event",
    "EventKind",
    "IllegalMove",
    "InvalidOptions",
    "Options",
    "PublicView",
    "Reason",
    "Record",
    "RecordError",
    "RulesError",
    "State",
    "Why",
    "apply",
    "check_record",
    "from_snapshot",
    "illegal_because",
    "legal_moves",
    "make_record",
    "new_game",
    "placings",
    "positions",
    "public_view",
    "revealed_layouts",
    "seed_hash",
    "to_snapshot",
    "why_illegal",
]
