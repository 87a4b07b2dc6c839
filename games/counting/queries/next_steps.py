"""What each child needs next. docs/reference/counting-report.md has the rules and their odds."""

from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import F, Q, Window
from django.db.models.functions import RowNumber

from games.accounts.models import COUNTING_LEVELS, PlayStyle
from games.card_sets.catalogue import CardSet, neighbour
from games.models import FirstTap, Result

from .figures import Share, Taps
from .learners import Learner, seen_by_reader, taps_of

RECENT_TRIES = 30
RIGHT_TO_BE_READY = 28
SPOTS_TO_COVER = 8
RECENT = timedelta(weeks=12)
TRIES_TO_JUDGE = 10
NEEDS_HELP_BELOW = 0.6
LATELY = timedelta(days=7)
MISSES_REMEMBERED = 100  # tries


class Need(StrEnum):
    READY = "ready"
    HELP = "help"
    A_TURN = "turn"
    PRACTICE = "practice"


class Step(NamedTuple):
    learner: Learner
    need: Need
    recent: Taps

    @property
    def share(self) -> Share:
        return self.recent.shares()[-1]

    @property
    def spots_met(self) -> int:
        return sum(share.tries > 0 for share in self.recent.shares()[:-1])

    @property
    def may_move_unasked(self) -> bool:
        """With a head start, a child may be ready on the easy end of a set alone."""
        return self.need == Need.READY and self.spots_met >= SPOTS_TO_COVER


def is_ready(recent: Share) -> bool:
    return recent.tries >= RECENT_TRIES and recent.right >= RIGHT_TO_BE_READY


def has_ever_been_ready(user_id: int) -> bool:
    """In any set. It reads their taps only as far as the first time."""
    taps = FirstTap.objects.filter(user=user_id).order_by("made_at")
    recent: defaultdict[str, deque[bool]] = defaultdict(lambda: deque(maxlen=RECENT_TRIES))
    for card_set, number, tapped in taps.values_list("card_set", "number", "tapped").iterator(200):
        (tries := recent[card_set]).append(tapped == number)
        if is_ready(Share(right=sum(tries), tries=len(tries))):
            return True
    return False


def is_too_hard(recent: Share) -> bool:
    return recent.tries >= TRIES_TO_JUDGE and recent.right < NEEDS_HELP_BELOW * recent.tries


def harder_for(learner: Learner) -> CardSet | None:
    return neighbour(learner.card_set, 1)


def easier_for(learner: Learner) -> tuple[str, str]:
    """A style and a set: labels on the backs first, then the set before, and last the glow."""
    if learner.style == PlayStyle.BLANK and not learner.cards.needs_labels:
        return PlayStyle.COUNTING, learner.card_set
    if before := neighbour(learner.card_set, -1):
        return learner.style, before.key
    return PlayStyle.GUIDED, learner.card_set


def next_steps(learners: Sequence[Learner], now: datetime) -> list[Step]:
    recent, since = recent_tries(learners, now), now - LATELY
    games = Result.objects.filter(seen_by_reader(learners, "player", "game__club"))
    played = {
        *games.filter(finished_at__gte=since).values_list("player", flat=True).distinct(),
        *taps_of(learners).filter(made_at__gte=since).values_list("user", flat=True).distinct(),
    }
    return [
        Step(
            each, need_of(each, recent[each.user_id], each.user_id in played), recent[each.user_id]
        )
        for each in learners
    ]


def need_of(learner: Learner, recent: Taps, has_played: bool) -> Need:
    share, is_counting = recent.shares()[-1], learner.style in COUNTING_LEVELS
    if is_counting and is_ready(share):
        return Need.READY
    if not has_played:
        return Need.A_TURN
    return Need.HELP if is_counting and (is_too_hard(share) or recent.mix_ups()) else Need.PRACTICE


def recent_tries(learners: Sequence[Learner], now: datetime) -> defaultdict[int, Taps]:
    """Each child's last ones at the set that they are on, since it or their help last changed."""
    found: defaultdict[int, Taps] = defaultdict(Taps)
    if not (by_id := {each.user_id: each for each in learners}):
        return found
    oldest = now - RECENT
    theirs = (
        Q(user=each.user_id, card_set=each.card_set, made_at__gte=max(each.since or oldest, oldest))
        for each in learners
    )
    age = Window(RowNumber(), partition_by=F("user"), order_by=("-made_at", "-pk"))
    taps = taps_of(learners).filter(reduce(or_, theirs), made_at__gte=oldest).annotate(age=age)
    fields = "user", "level", "number", "face", "tapped"
    for user_id, *tap in taps.filter(age__lte=RECENT_TRIES).values_list(*fields):
        found[user_id].add(by_id[user_id].cards, *tap)
    return found


def missed_faces(user_id: int, card_set: str, now: datetime) -> str:
    """Those whose latest try was wrong, as `Seat.missed_faces` has them."""
    taps = FirstTap.objects.filter(user=user_id, card_set=card_set, made_at__gte=now - RECENT)
    latest = taps.order_by("-made_at", "-pk").values_list("number", "face", "tapped")
    was_right: dict[str, bool] = {}
    for number, face, tapped in latest[:MISSES_REMEMBERED]:
        was_right.setdefault(f"{number}:{face}", tapped == number)
    return " ".join(face for face, is_right in was_right.items() if not is_right)
