"""Who is at a club now, and so is dealt into its next round."""

from datetime import timedelta

from django.utils import timezone

from games.accounts.models import User
from games.models import Membership
from games.services.site.write_locks import writing

from .events import announce_club

PAGE_LEASE = timedelta(seconds=90)  # for a browser whose socket has yet to open, or cannot


@writing()
def arrive(club_id: int, user: User) -> None:
    theirs = Membership.objects.filter(club=club_id, user=user)
    if theirs.update(here_until=timezone.now() + PAGE_LEASE):
        announce_club(club_id)


@writing()
def depart(club_id: int, user: User) -> None:
    if Membership.objects.filter(club=club_id, user=user).update(here_until=None):
        announce_club(club_id)
