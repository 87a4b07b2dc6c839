"""A guardian and their children."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import User, in_households
from games.models import OPEN, Seat, Status
from games.models.seat import moved_by
from games.tools.errors import Refused


class NotYourChild(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("There is nobody like that in your family."))


class Relative(NamedTuple):
    """Someone who plays on this device, for a waiting room. It is in the reader's language."""

    user_id: int
    name: str
    nickname: str
    face: str
    is_chosen: bool
    is_due_name_offer: bool


class ChildrensTable(NamedTuple):
    first_child: int
    is_dealt: bool


def household(head_id: int) -> QuerySet[User]:
    """The parents first, then the children as they were added."""
    return _in_order(in_households([head_id]))


def parents_of(head_id: int) -> QuerySet[User]:
    """The banned too."""
    return User.objects.filter(Q(pk=head_id) | Q(co_parent_of=head_id))


def other_parent_of(parent: User) -> User | None:
    """With whom the children would stay. A banned second parent is given none."""
    return parent.co_parent_of or parent.co_parents.filter(is_active=True).first()


def at_device(device_id: int) -> QuerySet[User]:
    """Everyone who may play where this person is logged in. A child's own has only the child."""
    head = User.objects.filter(pk=device_id).values("co_parent_of")
    return _in_order(Q(pk=device_id) | Q(guardian=device_id) | Q(guardian__in=head))


def on_this_device(user: User) -> list[User]:
    return list(at_device(user.device_id))


def _in_order(who: Q) -> QuerySet[User]:
    people = User.objects.filter(who, is_active=True)
    return people.order_by(F("guardian").asc(nulls_first=True), "pk")


def childrens_table(guardian: User, code: str) -> ChildrensTable | None:
    """If the guardian's screen has seats at this open table, and they are all their children's."""
    seats = Seat.objects.filter(
        moved_by(guardian), game__code=code, game__status__in=OPEN, resigned=False
    )
    rows = list(seats.values_list("user", "user__guardian", "game__status"))
    if not rows or any(head != guardian.household_id for _child, head, _status in rows):
        return None
    return ChildrensTable(rows[0][0], is_dealt=rows[0][2] != Status.WAITING)


def child_of(guardian: User, child_id: int) -> User:
    if child := guardian.own_children.filter(pk=child_id).first():
        return child
    raise NotYourChild


def is_due_name_offer(user: User) -> bool:
    return user.is_guest and not (user.is_child or user.nickname or user.was_offered_name)


def relatives(user_id: int, device_id: int) -> tuple[Relative, ...]:
    return tuple(
        Relative(
            user.pk,
            user.familiar_name,
            user.nickname,
            user.face,
            user.pk == user_id,
            is_due_name_offer(user),
        )
        for user in at_device(device_id)
    )
