"""A guardian and their children."""

from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import OPEN, ChildDevice, Seat, Status
from games.models.seat import moved_by
from games.tools.errors import Refused


class NotYourChild(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("There is nobody like that in your household."))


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
    """The guardian first, then the children as they were added."""
    people = User.objects.filter(Q(pk=head_id) | Q(guardian=head_id), is_active=True)
    return people.order_by(F("guardian").asc(nulls_first=True), "pk")


def on_this_device(user: User) -> list[User]:
    """Everyone who may play here. A child's own device has only the child."""
    return list(household(user.device_id))


def childrens_table(guardian: User, code: str) -> ChildrensTable | None:
    """If the guardian's screen has seats at this open table, and they are all their children's."""
    seats = Seat.objects.filter(
        moved_by(guardian), game__code=code, game__status__in=OPEN, resigned=False
    )
    rows = list(seats.values_list("user", "user__guardian", "game__status"))
    if not rows or any(head != guardian.pk for _child, head, _status in rows):
        return None
    return ChildrensTable(rows[0][0], is_dealt=rows[0][2] != Status.WAITING)


def child_of(guardian: User, child_id: int) -> User:
    if child := guardian.children.filter(pk=child_id).first():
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
        for user in household(device_id)
    )


# Children's own devices, and the codes that are waiting for one.


def devices_of(child: User) -> QuerySet[ChildDevice]:
    """Those that are still logged in."""
    alive = Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=timezone.now())
    return ChildDevice.objects.filter(Exists(alive), child=child).order_by("pk")


def open_codes() -> QuerySet[ChildDevice]:
    return ChildDevice.objects.filter(used_at=None, expires_at__gt=timezone.now())


def child_of_code(token: str) -> User | None:
    children = User.objects.filter(is_active=True, guardian__is_active=True)
    return children.filter(pk__in=open_codes().filter(token=token).values("child")).first()
