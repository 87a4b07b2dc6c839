"""Taking people out of a club without taking the others' scores. The caller is writing alone."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from games.accounts.models import User, grown_up, household_of
from games.clubs import signals
from games.clubs.queries import classes_resting_on
from games.clubs.signals import announce_club
from games.models import Club, Ending, FormerMember, JoinRequest, Membership, Result, Status
from games.people.services.deletion import erasing
from games.tables.services.absence import part_strangers
from games.tables.services.endings import abort
from games.tables.services.locking import changing
from games.tools.write_locks import writing, writing_alone

from .locking import make_owner, settle_owner


def take_out(club: Club, user: User) -> None:
    """No child stays without a parent, and no pupil without a leader or outside the club.

    The last grown-up out ends the club.
    """
    if user.is_pupil:
        _delete_pupils(club, [user])
        return
    if not club.memberships.filter(grown_up("user")).exclude(user=user).exists():
        end_club(club)
        return
    if classes_resting_on(user).filter(pk=club.pk).exists():
        delete_class(club)
    staying = club.memberships.filter(grown_up("user")).exclude(user=user)
    left_alone = Q(user__guardian__isnull=False) & ~Q(
        user__guardian__in=staying.values_list(household_of("user"))
    )
    going = club.memberships.filter(Q(user=user) | left_alone)
    people = list(going.values_list("user", flat=True))
    signals.members_leaving.send(None, club=club, people=people)
    note_departures(club, people)
    going.delete()
    part_strangers(people)
    settle_owner(club)
    signals.members_left.send(None, club=club)
    announce_club(club.pk)


def end_club(club: Club) -> None:
    """Its tables for members only stay so, and are then for those who sat at them."""
    signals.class_ending.send(None, club=club)
    waiting = club.tables.filter(is_members_only=True, status=Status.WAITING)
    for code in list(waiting.order_by("pk").values_list("code", flat=True)):
        with changing(code) as (game, _):
            abort(game, Ending.CLOSED, timezone.now())
    staying = list(club.memberships.filter(user__classroom=None).values_list("user", flat=True))
    with erasing(list(club.pupils.order_by("pk"))):
        announce_club(club.pk)
    Club.objects.filter(pk=club.pk).delete()
    part_strangers(staying)


def delete_class(club: Club) -> None:
    """Its pupils. The club goes on for everyone else."""
    signals.class_ending.send(None, club=club)
    _delete_pupils(club, list(club.pupils.order_by("pk")))


def note_departure(club_id: int, player: int, left_at: datetime) -> None:
    """Of two departures, the later one stands."""
    former, _ = FormerMember.objects.get_or_create(
        club_id=club_id, player=player, defaults={"left_at": left_at}
    )
    FormerMember.objects.filter(pk=former.pk, left_at__lt=left_at).update(left_at=left_at)


def _delete_pupils(club: Club, pupils: Sequence[User]) -> None:
    with erasing(pupils):
        note_departures(club, [pupil.pk for pupil in pupils])
        announce_club(club.pk)
    signals.members_left.send(None, club=club)


def note_departures(club: Club, people: Sequence[int]) -> None:
    results = Result.objects.filter(player__in=people)
    for player in set(results.values_list("player", flat=True).distinct()):
        note_departure(club.pk, player, timezone.now())


# What becomes of a guest's clubs when the guest logs in or out.


@writing()
def lose_touch_with(guest: User) -> None:
    """Their only session is ending. They keep their scores, and others run their clubs."""
    Membership.objects.filter(user=guest, user__classroom=None).update(lost_at=timezone.now())
    guest.join_requests.filter(state=JoinRequest.State.WAITING).update(state=JoinRequest.State.LOST)


@writing_alone()
def hand_memberships_over(guest: User, account: User) -> None:
    """The account takes the guest's place and ownership. Scores follow `Result.player`.

    In a club that has both, the longer standing is kept.
    """
    departures = FormerMember.objects.filter(player=guest.pk)
    theirs = Q(pk__in=guest.memberships.values("club")) | Q(pk__in=departures.values("club"))
    theirs |= Q(pk__in=guest.join_requests.values("club"))
    list(Club.objects.filter(theirs).order_by("pk").select_for_update(no_key=True))
    for club_id in list(guest.memberships.values_list("club", flat=True)):
        both = Membership.objects.filter(club=club_id, user__in=[guest, account])
        older, *later = both.order_by("pk")
        for membership in later:
            membership.delete()
            if membership.owner_since:
                make_owner(older)
            if membership.is_helper:
                both.update(is_helper=True)
        both.update(user=account, lost_at=None)
        announce_club(club_id)
    for former in departures:
        note_departure(former.club_id, account.pk, former.left_at)
    departures.delete()
    FormerMember.objects.filter(player=account.pk, club__memberships__user=account).delete()
    _hand_requests_over(guest, account)


def _hand_requests_over(guest: User, account: User) -> None:
    """They go on waiting under the account's name, unless it is in the club or has asked too."""
    guest.join_requests.filter(club__join_requests__user=account).delete()
    guest.join_requests.filter(state=JoinRequest.State.LOST).update(state=JoinRequest.State.WAITING)
    guest.join_requests.update(user=account)
    account.join_requests.filter(club__memberships__user=account).delete()
