"""Who is at a club now, and so is dealt into its next round."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.utils import timezone

from games.accounts.models import User
from games.clubs.queries import out_of_class
from games.clubs.signals import announce_club
from games.models import Membership
from games.people.queries.sessions import Login, current_among
from games.tools.write_locks import writing

PAGE_LEASE = timedelta(seconds=90)  # for a browser whose socket has yet to open, or cannot
SOCKET_LEASE = timedelta(seconds=20)  # outlasts a change of page


@writing()
def arrive(club_id: int, user: User) -> None:
    theirs = Membership.objects.filter(club=club_id, user=user)
    if theirs.update(here_until=timezone.now() + PAGE_LEASE):
        announce_club(club_id)


@writing()
def depart(club_id: int, user: User) -> None:
    if Membership.objects.filter(club=club_id, user=user).update(here_until=None):
        announce_club(club_id)


@writing()
def renew(logins: Mapping[int, Collection[Login]]) -> None:
    """By club id, in one write. A login that has ended brings nobody back."""
    now = timezone.now()
    current = current_among({login for some in logins.values() for login in some})
    at_home = out_of_class({one.session_key for one in current if one.is_child})
    current = {one for one in current if one.session_key not in at_home}
    people = {
        (club, one.user_id) for club, some in logins.items() for one in some if one in current
    }
    beside = Membership.objects.filter(club__in=logins, leader_plays=True)
    parents = "user__guardian", "user__guardian__co_parents"
    for club, child, guardian, second in beside.values_list("club", "user", *parents):
        if (club, guardian) in people or (club, second) in people:  # at whose screen they play
            people.add((club, child))
    found = Membership.objects.filter(club__in=logins, user__in={user for _, user in people})
    # It waits for no row, so it can deadlock with nobody. The next renewal is soon enough.
    free = found.select_for_update(skip_locked=True, no_key=True)
    rows = free.values_list("pk", "club", "user", "here_until")
    leases = {pk: (club, until) for pk, club, user, until in rows if (club, user) in people}
    Membership.objects.filter(pk__in=leases).update(here_until=now + SOCKET_LEASE)
    for club_id in {club for club, until in leases.values() if not until or until <= now}:
        announce_club(club_id)
