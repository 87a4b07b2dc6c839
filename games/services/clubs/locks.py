"""Locking a club for one of its people. The caller is writing, and locks any games afterwards."""

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import NotAllowed
from games.models import Club
from games.queries.clubs.leaders import club_of_leader
from games.queries.clubs.members import club_of_member, members_of

from .ownership import make_owner, settle_owner


def lock_club(club_id: int) -> Club | None:
    return Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()


def lock_as_member(club_id: int, user: User) -> Club:
    lock_club(club_id)
    return club_of_member(club_id, user)


def lock_as_leader(club_id: int, user: User) -> Club:
    lock_club(club_id)
    club = club_of_leader(club_id, user)
    settle_owner(club)  # a stand-in who adds pupils must not lose the club by it
    return club


def lock_as_owner(club_id: int, user: User) -> Club:
    club = lock_as_member(club_id, user)
    if members_of(club)[:1] != [user]:
        raise NotAllowed(_("Only the club's owner can do that."))
    make_owner(club.memberships.get(user=user))  # running the club shows that they are about
    return club
