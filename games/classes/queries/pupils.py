"""A club's pupils, and their ways in."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.clubs.queries import memberships_of
from games.models import OPEN, Club, Handover, Membership, PupilLogin, Seat
from games.models.classes import SCHOOL_DAY
from games.people.queries.acquaintance import kept_apart_from
from games.tables.queries.lobby import ListedTable, own_tables
from games.tools.errors import Refused
from games.words.sorting import alphabetical

LESSON = timedelta(hours=2)


class Tablet(NamedTuple):
    """A browser that pupils use, whoever is logged in there."""

    key: str
    club_id: int
    door_code: str = ""  # the last that it scanned. Blank after a card


class Face(NamedTuple):
    membership: Membership
    is_taken: bool


def club_at_door(code: str) -> Club | None:
    clubs = Club.objects.filter(door_code=code, door_closes_at__gt=timezone.now())
    return clubs.first() if code else None


def is_open_to(club: Club, tablet: Tablet) -> bool:
    return club.is_door_open and club.door_code == tablet.door_code


def pupils_of(club: Club) -> list[Membership]:
    pupils = (each for each in memberships_of(club) if each.user.classroom_id == club.pk)
    return sorted(pupils, key=lambda each: alphabetical(each.user.familiar_name))


def lessons_logins(club_id: int) -> QuerySet[PupilLogin]:
    """Those that began at the door, lately."""
    logins = PupilLogin.objects.filter(membership__club=club_id).exclude(door_code="")
    return logins.filter(began_at__gt=timezone.now() - LESSON)


def todays_card_logins(club_id: int) -> QuerySet[PupilLogin]:
    """Of those who did not come by the door too."""
    return PupilLogin.objects.filter(
        membership__club=club_id,
        membership__is_in=False,
        door_code="",
        has_left=False,
        began_at__gt=timezone.now() - SCHOOL_DAY,
    )


def in_by_card(club_id: int) -> tuple[set[int], set[int]]:
    """The user ids of those whom a leader has brought in, and of those who may be at home."""
    logins = list(todays_card_logins(club_id).values_list("membership__user", "may_be_at_home"))
    brought_in = {pk for pk, may_be_at_home in logins if not may_be_at_home}
    return brought_in, {pk for pk, _may_be_at_home in logins} - brought_in


def open_handovers() -> QuerySet[Handover]:
    has_pupils = Exists(Handover.pupils.through.objects.filter(handover=OuterRef("pk")))
    return Handover.objects.filter(has_pupils, ends_at__gt=timezone.now()).select_related("club")


def faces_for(club: Club, tablet: Tablet) -> list[Face]:
    """The class, through an open door. Otherwise only those who have had this tablet."""
    pupils = pupils_of(club)
    if is_open_to(club, tablet):
        logins = PupilLogin.objects.filter(membership__club=club, door_code=club.door_code)
    else:
        logins = lessons_logins(club.pk)
        known = set(logins.filter(tablet=tablet.key).values_list("membership", flat=True))
        pupils = [each for each in pupils if each.pk in known]
    elsewhere = logins.filter(has_left=False).exclude(tablet=tablet.key)
    taken = set(elsewhere.values_list("membership", flat=True))
    return [Face(each, each.pk in taken) for each in pupils]


# A club's members, as its list of players needs them.


class NoSuchPupil(Refused):
    status = 404


def everyone_in(club: Club) -> list[Membership]:
    """The oldest first. The banned are among them, since they keep their place and their badge."""
    return list(club.memberships.select_related("user").order_by("pk"))


def pupil_among(memberships: Iterable[Membership], user_id: int) -> Membership:
    for each in memberships:
        if each.user_id == user_id and each.user.is_pupil and each.user.is_active:
            return each
    raise NoSuchPupil(_("That person is no longer a member."))


class PupilHome(NamedTuple):
    me: Membership
    round_table: ListedTable | None
    invitations: list[ListedTable]
    tables: list[ListedTable]
    classmates: list[Membership]


def round_code_of(pupil: User) -> str | None:
    """Their table in the running round."""
    seats = Seat.objects.filter(user=pupil, place=None, resigned=False)
    seats = seats.filter(game__round__isnull=False, game__status__in=OPEN)
    return seats.values_list("game__code", flat=True).first()


def membership_of(pupil: User) -> Membership:
    return pupil.memberships.select_related("club").get(club=pupil.classroom_id)


def pupil_home_of(pupil: User) -> PupilHome:
    me, tables = membership_of(pupil), own_tables(pupil)
    code = round_code_of(pupil) if tables else None
    left_out = kept_apart_from(pupil) | {pupil.pk}
    return PupilHome(
        me=me,
        round_table=next((table for table in tables if table.code == code), None),
        invitations=[table for table in tables if table.is_invitation],
        tables=[table for table in tables if not table.is_invitation and table.code != code],
        classmates=[each for each in pupils_of(me.club) if each.user_id not in left_out],
    )
