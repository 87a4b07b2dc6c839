"""Who is in a family, and what is going on in it."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.utils.translation import gettext as _

from games.accounts.models import User, grown_up, in_households
from games.clubs.queries import names_in_club
from games.models import OPEN, Club, JoinRequest, Membership, Seat, Status
from games.tools.errors import Refused

MOST_TABLES = 20


class NotYourFamily(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("There is nobody like that in your family."))


class Family(NamedTuple):
    """A household gets its `club` only once it needs one: for a grown-up, or for a cup."""

    head_id: int
    club: Club | None
    people: list[User]  # the children, then the parents, then the rest, each as they came
    names: dict[int, str]  # by user id. No two are the same
    memberships: dict[int, Membership]

    def has_parent(self, user: User) -> bool:
        return user.household_id == self.head_id and not user.is_child


def family_of(head_id: int) -> Club | None:
    return Club.objects.filter(household=head_id).first()


def families_of(user: User) -> QuerySet[Club]:
    """A banned guardian's family is shut while the ban lasts."""
    return Club.objects.filter(memberships__user=user, household__is_active=True).order_by("pk")


def groups_of(user: User) -> set[str]:
    """In one query: which of "family", "classes" and "clubs" they have."""
    children = User.objects.filter(guardian=user.household_id).values_list("guardian", Value(False))
    found = user.memberships.values_list("club__household", "club__is_class").union(children)
    return {"family" if head else "classes" if is_class else "clubs" for head, is_class in found}


def family_of_member(family_id: int, user: User | None) -> Club:
    """An outsider cannot tell a family from no family."""
    if club := user and families_of(user).filter(pk=family_id).first():
        return club
    raise NotYourFamily


def read_family(head_id: int, club: Club | None) -> Family:
    """The banned are there for the parents to see, and to remove."""
    memberships = {each.user_id: each for each in club.memberships.all()} if club else {}
    found = User.objects.filter(in_households([head_id]) | Q(pk__in=memberships)).order_by("pk")
    people = sorted(found, key=lambda one: (not one.is_child, one.household_id != head_id))
    for person in people:
        if person.pk in memberships:
            memberships[person.pk].user = person
    return Family(head_id, club, people, names_in_club(people), memberships)


def grown_up_of(parent: User | None, person_id: int) -> Membership:
    """Another grown-up of the family whose children this person looks after."""
    if parent is None or parent.is_child:
        raise NotYourFamily
    members = Membership.objects.filter(grown_up("user"), club__household=parent.household_id)
    others = members.exclude(user=parent)
    if found := others.filter(user=person_id).select_related("user", "club").first():
        return found
    raise NotYourFamily


def has_other_grown_ups(parent: User) -> bool:
    members = Membership.objects.filter(grown_up("user"), club__household=parent.household_id)
    return members.exclude(user=parent).exists()


def looked_after_by(parent: User) -> QuerySet[User]:
    """Their children, and the grown-ups to whom their family holds a key."""
    linked = Membership.objects.filter(club__household=parent.household_id, allows_card=True)
    theirs = Q(guardian=parent.household_id) | Q(pk__in=linked.values("user"))
    return User.objects.filter(theirs, is_active=True).order_by("pk")


def waiting_to_join(head_id: int) -> QuerySet[JoinRequest]:
    waiting = JoinRequest.objects.filter(state=JoinRequest.State.WAITING, user__is_active=True)
    return waiting.filter(club__household=head_id).select_related("user", "club").order_by("pk")


class Turn(NamedTuple):
    code: str
    players: list[int]  # user ids
    awaited: list[int]  # whose turn it is, or who has yet to say yes
    is_dealt: bool


def turns_among(people: Collection[int]) -> list[Turn]:
    """At their open tables, the latest first. One with an outsider is none of their business."""
    theirs = Seat.objects.filter(user__in=people, place=None, game__status__in=OPEN)
    outsiders = Seat.objects.filter(game=OuterRef("game"), user__isnull=False)
    seats = theirs.filter(~Exists(outsiders.exclude(user__in=people)), is_extra=False)
    has_turn = Q(game__status=Status.PLAYING, game__turn=F("index"), left_at=None)
    is_asked = Q(game__status=Status.WAITING, is_ready=False)
    rows = seats.annotate(is_awaited=has_turn | is_asked).order_by("-game__active_at", "index")
    tables: dict[str, Turn] = {}
    for code, status, user_id, is_awaited in rows.values_list(
        "game__code", "game__status", "user", "is_awaited"
    ):
        table = tables.setdefault(code, Turn(code, [], [], status == Status.PLAYING))
        table.players.append(user_id)
        if is_awaited:
            table.awaited.append(user_id)
    return [each for each in tables.values() if each.players[1:] and each.awaited][:MOST_TABLES]


class News(NamedTuple):
    to_answer: list[JoinRequest]
    own: list[JoinRequest]
    lost: list[Membership]  # someone who says that it is them has asked for their link
    are_keys_exposed: bool


def news_for(user: User) -> News:
    """Every home page asks and hardly any has news, so people are read only as they are shown."""
    head = user.household_id
    is_for_parent = Q(club__household=head, state=JoinRequest.State.WAITING)
    asked = JoinRequest.objects.filter(Q(user=user, club__household__isnull=False) | is_for_parent)
    lost = Membership.objects.filter(club__household=head, card_asked_at__isnull=False).only("user")
    found = list(asked.order_by("pk"))
    return News(
        to_answer=[each for each in found if each.user_id != user.pk and each.user.is_active],
        own=[each for each in found if each.user_id == user.pk],
        lost=[each for each in lost if each.user.is_active],
        are_keys_exposed=user.are_keys_exposed,
    )
