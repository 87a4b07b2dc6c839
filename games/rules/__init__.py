"""The game of Trash, on the standard library alone. These names are a public contract."""

from .cards import Card, seed_hash
from .engine import apply, new_game
from .errors import IllegalMove, InvalidOptions, RulesError
from .events import Event, EventKind
from .moves import legal_moves, why_illegal
from .options import Options
from .placings import placings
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
    "RulesError",
    "State",
    "apply",
    "from_snapshot",
    "legal_moves",
    "new_game",
    "placings",
    "public_view",
    "seed_hash",
    "to_snapshot",
    "why_illegal",
]
