"""What a person has earned follows from what they have played, and is stored nowhere."""

from collections.abc import Collection
from typing import NamedTuple

from games.accounts.guests import AVATAR_NAMES, AVATARS
from games.accounts.models import COUNTING_LEVELS, User
from games.people.queries.household import household
from games.words import Text

from .catalogue import PAGES, PRIZES, STICKERS, Page, Prize, Source, Sticker
from .figures import READERS


class Progress(NamedTuple):
    sticker: Sticker
    done: int  # of its goal

    @property
    def is_earned(self) -> bool:
        return self.done == self.sticker.goal


def progress_of(user: User | None, keys: Collection[str] = STICKERS) -> list[Progress]:
    """It reads only what these stickers go by."""
    stickers = [sticker for sticker in STICKERS.values() if sticker.key in keys]
    if user is None:
        return [Progress(sticker, 0) for sticker in stickers]
    figures = {source: READERS[source](user) for source in {each.source for each in stickers}}
    return [
        Progress(each, min(int(figures[each.source][each.figure]), each.goal)) for each in stickers
    ]


def earned_stickers(user: User) -> list[Sticker]:
    return [each.sticker for each in progress_of(user) if each.is_earned]


def shown_to(user: User) -> set[str]:
    return set(user.shown_stickers.values_list("key", flat=True))


def new_stickers(user: User) -> list[Sticker]:
    """Earned, and not yet shown. Those with a prize come first."""
    unseen = progress_of(user, STICKERS.keys() - shown_to(user))
    return sorted((each.sticker for each in unseen if each.is_earned), key=lambda s: not s.prize)


def prizes_to_offer(user: User) -> set[str]:
    """Those that neither they nor a relative is using."""
    return PRIZES.keys() - {user.card_back, user.avatar, *_worn_by_relatives(user)}


def earned(user: User | None) -> list[Prize]:
    return [PRIZES[each.sticker.key] for each in progress_of(user, PRIZES) if each.is_earned]


# The book, as its page lays it out.


class Item(NamedTuple):
    prize: Prize
    is_in_use: bool
    worn_by: str  # someone else in the household, who would then look the same


class Book(NamedTuple):
    pages: list[tuple[Page, list[Progress]]]
    backs: list[Item]
    faces: list[Item]
    plain_avatar: str  # the way back from a prize; a visitor has none

    @property
    def plain_avatar_name(self) -> Text:
        return AVATAR_NAMES[self.plain_avatar]

    @property
    def total(self) -> int:
        return sum(len(stickers) for _page, stickers in self.pages)

    @property
    def earned(self) -> int:
        return sum(each.is_earned for _page, stickers in self.pages for each in stickers)


def book_of(user: User | None) -> Book:
    progress = {each.sticker.key: each for each in progress_of(user)}
    left_out = _out_of_reach(user, has_counted=progress["counting"].done > 0)
    pages = [(p, [progress[s.key] for s in p.stickers if s.key not in left_out]) for p in PAGES]
    in_use = (user.card_back, user.avatar) if user else ()
    worn = _worn_by_relatives(user) if user else {}
    items = [
        Item(prize, key in in_use, worn.get(key, ""))
        for key, each in progress.items()
        if (prize := each.sticker.prize) and (each.is_earned or key in in_use)
    ]
    return Book(
        [(page, stickers) for page, stickers in pages if stickers],
        backs=[item for item in items if item.prize.is_back],
        faces=[item for item in items if not item.prize.is_back],
        plain_avatar=free_plain_avatar(user) if user else "",
    )


def _out_of_reach(user: User | None, *, has_counted: bool) -> set[str]:
    """Only the counting of a child is noted, and a pupil has no family."""
    counts = has_counted or (user and user.is_child and user.style in COUNTING_LEVELS)
    keys = {key for key, each in STICKERS.items() if each.source is Source.COUNTING and not counts}
    return keys | {"family"} if user and user.is_pupil else keys


def free_plain_avatar(user: User) -> str:
    """The one that they had before a prize, unless a relative has taken it since."""
    if user.avatar in AVATARS:
        return user.avatar
    worn = _worn_by_relatives(user)
    return next(each for each in (user.usual_avatar, *AVATARS) if each and each not in worn)


def _worn_by_relatives(user: User) -> dict[str, str]:
    others = household(user.household_id).exclude(pk=user.pk)
    return {other.avatar: other.familiar_name for other in others}
