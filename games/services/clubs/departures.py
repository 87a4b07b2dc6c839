"""Taking people out of a club without taking the others' scores. The caller holds its lock."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from games.accounts.models import User
from games.models import Club, FormerMember, Result

from .ownership import settle_owner


def take_out(club: Club, user: User) -> None:
    """No child stays without their guardian, and the last grown-up out ends the club."""
    staying = club.memberships.exclude(user=user).values("user")
    left_alone = Q(user__guardian__isnull=False) & ~Q(user__guardian__in=staying)
    going = club.memberships.filter(Q(user=user) | left_alone)
    for player in going.values_list("user", flat=True):
        if Result.objects.filter(player=player).exists():
            note_departure(club.pk, player, timezone.now())
    going.delete()
    if club.memberships.filter(user__guardian=None).exists():
        settle_owner(club)
    else:
        club.delete()


def note_departure(club_id: int, player: int, left_at: datetime) -> None:
    """Of two departures, the later one stands."""
    former, _ = FormerMember.objects.get_or_create(
        club_id=club_id, player=player, defaults={"left_at": left_at}
    )
    FormerMember.objects.filter(pk=former.pk, left_at__lt=left_at).update(left_at=left_at)
