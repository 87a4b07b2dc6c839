"""What is stored."""

from .alerts import Alert, AlertSettings, ChildAlerts, Delivery, Destination, PushKey
from .card_sets import OwnSet
from .classes import Handover, PupilLogin, Station
from .clubs import Club, FormerMember, JoinRequest, Membership
from .counting import FirstTap
from .kinds import Kind
from .options import Edition, Length, Speed
from .people import Block, Device, KeepOffer, Report
from .prizes import ShownSticker
from .puzzles import PuzzleResult, PuzzleSitting
from .results import Excluded, Opponents, Result, Standing, StarTotal
from .rounds import Cup, CupPlayer, Round
from .seat import BotLevel, Exit, Seat
from .site import Failure, SiteSettings, Submission
from .tables import OPEN, Approval, Ending, Game, Move, Mover, Presence, Status
from .television import Showing
from .trail import StepResult, StepSitting

__all__ = [
    "OPEN",
    "Alert",
    "AlertSettings",
    "Approval",
    "Block",
    "BotLevel",
    "ChildAlerts",
    "Club",
    "Cup",
    "CupPlayer",
    "Delivery",
    "Destination",
    "Device",
    "Edition",
    "Ending",
    "Excluded",
    "Exit",
    "Failure",
    "FirstTap",
    "FormerMember",
    "Game",
    "Handover",
    "JoinRequest",
    "KeepOffer",
    "Kind",
    "Length",
    "Membership",
    "Move",
    "Mover",
    "Opponents",
    "OwnSet",
    "Presence",
    "PupilLogin",
    "PushKey",
    "PuzzleResult",
    "PuzzleSitting",
    "Report",
    "Result",
    "Round",
    "Seat",
    "Showing",
    "ShownSticker",
    "SiteSettings",
    "Speed",
    "Standing",
    "StarTotal",
    "Station",
    "Status",
    "StepResult",
    "StepSitting",
    "Submission",
]
