"""How an attempt to send ended."""

from enum import Enum, auto


class Outcome(Enum):
    SENT = auto()
    TRY_AGAIN = auto()
    REFUSED = auto()  # this alert, for good
    GONE = auto()  # the destination no longer exists
