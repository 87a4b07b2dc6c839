"""Whom a report is about, and which of their taps and sets its reader may see."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import COUNTING_LEVELS, User
from games.card_sets.catalogue import PLAIN, SPOTS, CardSet
from games.card_sets.queries import sets_for
from games.clubs.queries import memberships_of, names_in_club, way_of
from games.models import Club, FirstTap, Membership
from games.tools.errors import Refused
from games.words.sorting import alphabetical

# In place of one that has been deleted, or that is another family's or club's.
UNSEEN_SET = CardSet("", gettext_lazy("Another set"), PLAIN.faces, tuple(f"#{n}" for n in SPOTS))


class NoSuchLearner(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("That child is not in this report."))


class Learner(NamedTuple):
    user_id: int
    name: str
    face: str
    style: str  # how they are set to play now
    card_set: str
    since: datetime | None  # when they were given that set and help
    only_in_club: int | None  # a family's child shows a club nothing of their play elsewhere
    sets: Mapping[str, CardSet]  # that the reader may see

    @property
    def cards(self) -> CardSet:
        return self.set_called(self.card_set)

    def set_called(self, key: str) -> CardSet:
        return self.sets.get(key, UNSEEN_SET)


def learners_of_club(club: Club) -> list[Learner]:
    memberships, sets = memberships_of(club), sets_for(club)
    names = names_in_club([membership.user for membership in memberships])
    learners = [
        Learner(
            child.pk,
            names[child.pk],
            child.badge_face,
            way_of(membership).style,
            way_of(membership).card_set,
            _since(membership),
            None if child.classroom_id == club.pk else club.pk,
            sets,
        )
        for membership in memberships
        if (child := membership.user).is_child
    ]
    return _by_name(learners)


def _since(member: Membership) -> datetime | None:
    at_home = None if member.card_set else member.user.level_since
    return max(filter(None, (member.level_since, at_home)), default=None)


def learners_of_household(parent: User | None) -> list[Learner]:
    children, sets = list(parent.own_children) if parent else [], sets_for(parent)
    names = names_in_club(children)
    return _by_name([as_learner(child, names[child.pk], sets) for child in children])


def as_learner(child: User, name: str, sets: Mapping[str, CardSet]) -> Learner:
    """As whoever looks after them has set them."""
    way = child.style, child.card_set, child.level_since
    return Learner(child.pk, name, child.face, *way, None, sets)


def has_child_who_counts(guardian: User) -> bool:
    has_counted = Exists(FirstTap.objects.filter(user=OuterRef("pk")))
    practises = Q(style__in=COUNTING_LEVELS) | ~Q(card_set=PLAIN.key)
    return guardian.own_children.filter(practises | Q(has_counted)).exists()


def taps_of(learners: Sequence[Learner]) -> QuerySet[FirstTap]:
    return FirstTap.objects.filter(seen_by_reader(learners, "user", "club"))


def seen_by_reader(learners: Sequence[Learner], person: str, club: str) -> Q:
    """For rows that reach a person and a club by these paths."""
    seen = Q(**{f"{person}__in": [learner.user_id for learner in learners]})
    for club_id in {learner.only_in_club for learner in learners} - {None}:
        visitors = [learner.user_id for learner in learners if learner.only_in_club == club_id]
        seen &= ~Q(**{f"{person}__in": visitors}) | Q(**{club: club_id})
    return seen


def _by_name(learners: list[Learner]) -> list[Learner]:
    return sorted(learners, key=lambda learner: alphabetical(learner.name))
