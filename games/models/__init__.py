"""What is stored."""

from .alerts import Alert, AlertSettings, ChildAlerts, Delivery, Destination, PushKey
from .approvals import Approval
from .blocks import Block
from .clubs import Club, FormerMember, JoinRequest, Membership
from .devices import ChildDevice
from .first_taps import FirstTap
from .game import OPEN, Ending, Game, Status
from .keep_offers import KeepOffer
from .kinds import Kind
from .ladder import RungWin
from .move import Move, Mover
from .options import Edition, Length, Speed
from .presence import Presence
from .pupil_logins import PupilLogin
from .puzzles import PuzzleResult, PuzzleSitting
from .reports import Report
from .results import Excluded, Opponents, Result
from .rounds import Cup, CupPlayer, Round
from .seat import BotLevel, Exit, Seat
from .standings import Standing
from .submissions import Submission

__all__ = [
    "OPEN",
    "Alert",
    "AlertSettings",
    "Approval",
    "Block",
    "BotLevel",
    "ChildAlerts",
    "ChildDevice",
    "Club",
    "Cup",
    "CupPlayer",
    "Delivery",
    "Destination",
    "Edition",
    "Ending",
    "Excluded",
    "Exit",
    "FirstTap",
    "FormerMember",
    "Game",
    "JoinRequest",
    "KeepOffer",
    "Kind",
    "Length",
    "Membership",
    "Move",
    "Mover",
    "Opponents",
    "Presence",
    "PupilLogin",
    "PushKey",
    "PuzzleResult",
    "PuzzleSitting",
    "Report",
    "Result",
    "Round",
    "RungWin",
    "Seat",
    "Speed",
    "Standing",
    "Status",
    "Submission",
]
