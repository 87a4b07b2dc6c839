"""A person's card backs and faces, as the page of prizes lays them out."""

from typing import NamedTuple

from games.accounts.guests import AVATAR_NAMES, AVATARS
from games.accounts.models import User
from games.queries.people.household import household
from games.words import Text

from .earning import Progress, progress_of


class Item(NamedTuple):
    progress: Progress
    is_in_use: bool
    worn_by: str  # someone else in the household, who would then look the same


class Shelves(NamedTuple):
    backs: list[Item]
    faces: list[Item]
    plain_avatar: str  # the way back from a prize; a visitor has none

    @property
    def plain_avatar_name(self) -> Text:
        return AVATAR_NAMES[self.plain_avatar]

    @property
    def has_usual_back(self) -> bool:
        return not any(item.is_in_use for item in self.backs)

    @property
    def has_usual_face(self) -> bool:
        return not any(item.is_in_use for item in self.faces)

    @property
    def total(self) -> int:
        return len(self.backs) + len(self.faces)

    @property
    def earned(self) -> int:
        return sum(item.progress.is_earned for item in (*self.backs, *self.faces))


def shelves_of(user: User | None) -> Shelves:
    in_use = (user.card_back, user.avatar) if user else ()
    worn = _worn_by_relatives(user) if user else {}
    items = [
        Item(each, each.prize.key in in_use, worn.get(each.prize.key, ""))
        for each in progress_of(user)
    ]
    return Shelves(
        backs=[item for item in items if item.progress.prize.is_back],
        faces=[item for item in items if not item.progress.prize.is_back],
        plain_avatar=free_plain_avatar(user) if user else "",
    )


def free_plain_avatar(user: User) -> str:
    """The one that they had before a prize, unless a relative has taken it since."""
    if user.avatar in AVATARS:
        return user.avatar
    worn = _worn_by_relatives(user)
    return next(each for each in (user.usual_avatar, *AVATARS) if each and each not in worn)


def _worn_by_relatives(user: User) -> dict[str, str]:
    others = household(user.household_id).exclude(pk=user.pk)
    return {other.avatar: other.familiar_name for other in others}
