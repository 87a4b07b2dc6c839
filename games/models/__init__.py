"""What is stored."""

from .clubs import Club
from .game import OPEN, Edition, Ending, Game, Kind, Length, Speed, Status
from .move import Move, Mover
from .presence import Presence
from .reports import Report
from .results import Result
from .seat import BotLevel, Seat

__all__ = [
    "OPEN",
    "BotLevel",
    "Club",
    "Edition",
    "Ending",
    "Game",
    "Kind",
    "Length",
    "Move",
    "Mover",
    "Presence",
    "Report",
    "Result",
    "Seat",
    "Speed",
    "Status",
]
