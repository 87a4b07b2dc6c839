"""Moving children on to the next set, and back."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from games.accounts.models import COUNTING_LEVELS, User
from games.card_sets.catalogue import SETS
from games.clubs.services.locking import lock_as_leader
from games.clubs.services.ways import change_way
from games.models import Club, Seat
from games.people.services.children import lock_household
from games.tools.write_locks import writing

from .queries.learners import Learner, as_learner, learners_of_club, learners_of_household
from .queries.next_steps import Step, easier_for, harder_for, need_of, recent_tries


def mark_of(learner: Learner) -> str:
    """Names a child as a page showed them. So a second tap, or a stale tab, moves nobody twice."""
    return f"{learner.user_id}:{learner.style}:{learner.card_set}"


@writing()
def move(reader: User, club_id: int | None, marks: Collection[str], *, is_up: bool) -> int:
    """From their next game. Returns how many have moved."""
    club = _locked(reader, club_id)
    learners = learners_of_club(club) if club else learners_of_household(reader)
    ways = {each.user_id: _moved(each, is_up) for each in learners if mark_of(each) in marks}
    ways = {pk: way for pk, way in ways.items() if way}
    if club:
        for member in (
            club.memberships.filter(user__in=ways).select_related("user").order_by("user")
        ):
            change_way(member, **ways[member.user_id])
    else:
        for pk in sorted(ways):
            _store(pk, ways[pk], timezone.now())
    return len(ways)


def _moved(learner: Learner, is_up: bool) -> dict[str, str]:
    """What changes."""
    if is_up:
        return {"card_set": harder.key} if (harder := harder_for(learner)) else {}
    style, card_set = easier_for(learner)
    return {"style": style} if card_set == learner.card_set else {"card_set": card_set}


@writing()
def let_move_up(reader: User, club_id: int | None, is_on: bool) -> None:
    if club := _locked(reader, club_id):
        Club.objects.filter(pk=club.pk).update(children_move_up=is_on)
    else:
        User.objects.filter(pk=reader.household_id).update(children_move_up=is_on)


def move_up_whoever_may(seats: Sequence[Seat], now: datetime) -> None:
    """At a game's end, so that no card changes under a child's hand."""
    counting = [s.user_id for s in seats if s.style in COUNTING_LEVELS and s.user_id]
    may = Q(classroom__children_move_up=True) | Q(guardian__children_move_up=True)
    children = User.objects.filter(may, pk__in=counting, style__in=COUNTING_LEVELS).order_by("pk")
    learners = [as_learner(child, "", SETS) for child in children]
    recent = recent_tries(learners, now)
    for each in learners:
        step = Step(each, need_of(each, recent[each.user_id], True), recent[each.user_id])
        if step.may_move_unasked and (way := _moved(each, is_up=True)):
            _store(each.user_id, way, now)


def _store(child_id: int, way: dict[str, str], now: datetime) -> None:
    User.objects.filter(pk=child_id).update(**way, level_since=now)


def _locked(reader: User, club_id: int | None) -> Club | None:
    if club_id is not None:
        return lock_as_leader(club_id, reader)
    lock_household(reader.household_id)
    return None
