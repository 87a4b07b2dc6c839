"""What a pupil's home page shows."""

from typing import NamedTuple

from games.accounts.models import User
from games.models import OPEN, Membership, Seat
from games.queries.people.acquaintance import kept_apart_from
from games.queries.tables.lobby import ListedTable, own_tables

from .door import pupils_of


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
    me, tables, code = membership_of(pupil), own_tables(pupil), round_code_of(pupil)
    left_out = kept_apart_from(pupil) | {pupil.pk}
    return PupilHome(
        me=me,
        round_table=next((table for table in tables if table.code == code), None),
        invitations=[table for table in tables if table.is_invitation],
        tables=[table for table in tables if not table.is_invitation and table.code != code],
        classmates=[each for each in pupils_of(me.club) if each.user_id not in left_out],
    )
