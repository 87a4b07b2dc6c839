"""What a person has earned, in whichever feature."""

from typing import Protocol

from games.accounts.guests import AVATAR_NAMES, PRIZE_AVATAR_NAMES
from games.accounts.models import User
from games.people import signals
from games.words import Text


class EarnedPrize(Protocol):
    key: str
    name: Text
    face: str  # as `User.face` would be, or empty if it is no face


def prizes_of(user: User | None) -> list[EarnedPrize]:
    return [each for some in signals.listing_prizes.answers(user=user) for each in some]


def avatars_for(user: User | None) -> dict[str, Text]:
    """The names of those that they may pick: everyone's, and then those that they have earned."""
    earned = {each.key: each.name for each in prizes_of(user) if each.face}
    if user and user.avatar in PRIZE_AVATAR_NAMES:  # though a void may have taken its sticker
        earned[user.avatar] = PRIZE_AVATAR_NAMES[user.avatar]
    return {**AVATAR_NAMES, **earned}
