"""A leader opens and closes a class's door, and undoes a wrong pick."""

import secrets
from datetime import timedelta

from django.utils import timezone

from games.accounts.models import User
from games.codes import ALPHABET, DOOR_LENGTH
from games.models import PupilLogin
from games.services.clubs.events import announce_club
from games.services.clubs.locks import lock_as_leader
from games.services.site.write_locks import writing

from .logins import revoke

OPEN_FOR = timedelta(hours=1)


@writing()
def open_door(club_id: int, leader: User) -> None:
    """An open door keeps its code, which may be on the wall already."""
    club, now = lock_as_leader(club_id, leader), timezone.now()
    if not club.is_door_open:
        club.door_code = "".join(secrets.choice(ALPHABET) for _ in range(DOOR_LENGTH))
        club.memberships.filter(is_in=True).exclude(here_until__gt=now).update(is_in=False)
    club.door_closes_at = now + OPEN_FOR
    club.save(update_fields=["door_code", "door_closes_at"])
    announce_club(club_id)


@writing()
def close_door(club_id: int, leader: User) -> None:
    club = lock_as_leader(club_id, leader)
    club.door_code, club.door_closes_at = "", None
    club.save(update_fields=["door_code", "door_closes_at"])
    announce_club(club_id)


@writing()
def undo_pick(club_id: int, leader: User, pupil_id: int) -> None:
    """A login by card stays, to practise with, but no longer makes them here."""
    club = lock_as_leader(club_id, leader)
    theirs = club.memberships.filter(user=pupil_id, user__classroom=club)
    revoke(PupilLogin.objects.filter(membership__in=theirs).exclude(door_code=""))
    PupilLogin.objects.filter(membership__in=theirs).update(has_left=True)
    theirs.update(is_in=False, here_until=None)
    announce_club(club_id)
