"""What a person has earned follows from their rungs and puzzles, and is stored nowhere."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from games.accounts.guests import AVATAR_NAMES, AVATARS
from games.accounts.models import User
from games.people.queries.household import household
from games.puzzles.queries import diary_of
from games.words import Text

from .catalogue import PRIZES, Feat, Prize


class Progress(NamedTuple):
    prize: Prize
    done: int  # of the prize's goal; a rung is all or nothing

    @property
    def is_earned(self) -> bool:
        return self.done == self.prize.goal


def progress_of(user: User | None) -> list[Progress]:
    """Towards every prize. Each figure is a best ever, so a missed day takes nothing away."""
    if user is None:
        return [Progress(prize, 0) for prize in PRIZES.values()]
    rungs = set(user.rung_wins.values_list("rung", flat=True))
    diary = diary_of(user)
    days = Counter(day for day, _size in diary.solves)
    played_on = (solve.solved_on for solve in diary.solves.values())
    best = {
        Feat.PUZZLES: len(diary.solves),
        Feat.WHOLE_DAY: max(days.values(), default=0),
        # Filling in the calendar counts too, so nobody has to come back on time.
        Feat.DAYS_IN_A_ROW: max(_longest_run(days), _longest_run(played_on), diary.best_streak),
    }

    def done(prize: Prize) -> int:
        if prize.is_for_a_rung:
            return prize.goal if prize.goal in rungs else 0
        return min(best[prize.feat], prize.goal)

    return [Progress(prize, done(prize)) for prize in PRIZES.values()]


def earned(user: User | None) -> list[Prize]:
    return [each.prize for each in progress_of(user) if each.is_earned]


def _longest_run(days: Iterable[date]) -> int:
    """
    >>> _longest_run(date(2026, 1, day) for day in (9, 1, 2, 2, 7, 8))
    3
    """
    runs: dict[int, int] = {}
    for day in sorted(map(date.toordinal, days)):
        runs[day] = runs.get(day - 1, 0) + 1
    return max(runs.values(), default=0)


# A person's card backs and faces, as the page of prizes lays them out.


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
