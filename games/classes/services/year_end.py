"""The year's end: pupils go on to another class, or the class starts afresh."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import FACE_FIELDS, User
from games.classes.class_list.names import told_apart, typed_names
from games.classes.queries.pupils import everyone_in, open_handovers, pupils_of
from games.clubs import signals as clubs
from games.clubs.services.departures import delete_class, note_departures
from games.clubs.services.locking import lock_as_leader, lock_as_owner, lock_club
from games.clubs.services.membership import create_club
from games.models import Club, Ending, FirstTap, FormerMember, Handover, Membership, PupilLogin
from games.tables.services.absence import open_codes
from games.tables.services.endings import abort
from games.tables.services.locking import changing
from games.tools.codes import INVITATION_LENGTH, new_code
from games.tools.errors import BadInput, Refused
from games.tools.write_locks import writing, writing_alone

from .logins import revoke
from .roster import badge_of, make_class, next_badge, require_room_for, wear
from .stations import clear_stations

LINK_LASTS = timedelta(days=90)  # a summer


class NoHandover(Refused):
    status = 410

    def __init__(self) -> None:
        super().__init__(
            _("This link has been used, or has ended. Ask your colleague for another.")
        )


@writing()
def offer(club_id: int, owner: User, pupils: Collection[str]) -> Handover:
    """`pupils` are user ids, as a form sends them. Each is on one link at a time."""
    club = lock_as_owner(club_id, owner)
    if not (going := [each for each in pupils_of(club) if str(each.user_id) in pupils]):
        raise BadInput(_("Tick some pupils first."))
    for earlier in club.handovers.all():
        earlier.pupils.remove(*going)
    club.handovers.exclude(pk__in=open_handovers().values("pk")).delete()
    ends_at = timezone.now() + LINK_LASTS
    handover = club.handovers.create(code=new_code(INVITATION_LENGTH), ends_at=ends_at)
    handover.pupils.set(going)
    return handover


@writing()
def withdraw(club_id: int, owner: User, handover_id: int) -> None:
    if not lock_as_owner(club_id, owner).handovers.filter(pk=handover_id).delete()[0]:
        raise NoHandover


@writing_alone()
def accept(code: str, leader: User, club_id: int | None, new_name: str) -> tuple[Club, int]:
    """Into a class that they lead, or else a new one. Returns it, and how many have come."""
    if (handover := open_handovers().filter(code=code).first()) is None:
        raise NoHandover
    old = handover.club
    lock_club(old.pk)
    new = lock_as_leader(club_id, leader) if club_id else create_club(leader, new_name)
    if new == old:
        raise BadInput(_("They are in that class already. Choose another."))
    going = list(handover.pupils.select_related("user").order_by("pk"))
    require_room_for(len(going), new.memberships.count())
    handover.delete()
    _take_out(old, going)
    _bring_in(new, going)
    _copy_own_sets(old, new, [each.user_id for each in going])
    clubs.members_left.send(None, club=old)
    for club in (old, new):
        clubs.announce_club(club.pk)
    return new, len(going)


def _take_out(old: Club, going: Sequence[Membership]) -> None:
    """Every way in that the old class holds ends, since it would now lead into the new one."""
    people = [each.user_id for each in going]
    clubs.members_leaving.send(None, club=old, people=people)
    for code in open_codes(Q(user__in=people, resigned=False)):
        with changing(code) as (game, _seats):
            abort(game, Ending.CLOSED, timezone.now())
    note_departures(old, people)
    revoke(PupilLogin.objects.filter(membership__in=going))
    clear_stations(old, people)
    Membership.objects.filter(user__in=people).update(cards_renewed=F("cards_renewed") + 1)


def _bring_in(new: Club, going: Sequence[Membership]) -> None:
    """Each keeps their name and badge, unless someone there has it."""
    members = everyone_in(new)
    worn = list(map(badge_of, members))
    wanted = [each.user.nickname for each in going]
    for member, name in zip(going, told_apart(wanted, typed_names(members)), strict=True):
        pupil, badge = member.user, badge_of(member)
        if badge in worn:
            free = next_badge(worn, avatars=[badge.avatar]) or next_badge(worn)
            assert free, "there are more badges than places"
            badge = free
            wear(pupil, badge.avatar)
        worn.append(badge)
        pupil.classroom, pupil.nickname = new, name
        pupil.save(update_fields=["classroom", "nickname", *FACE_FIELDS])
        fresh = {"is_in": False, "here_until": None, "called_at": None, "joined_at": timezone.now()}
        Membership.objects.filter(pk=member.pk).update(club=new, colour=badge.colour, **fresh)
    FormerMember.objects.filter(club=new, player__in=[each.user_id for each in going]).delete()
    make_class(new.pk)


def _copy_own_sets(old: Club, new: Club, people: Collection[int]) -> None:
    """Those that they are on, or have played, so that their history still says what was asked."""
    for stored in old.own_sets.order_by("pk"):
        users = User.objects.filter(pk__in=people, card_set=stored.key)
        taps = FirstTap.objects.filter(user__in=people, card_set=stored.key)
        if users.exists() or taps.exists():
            copy, _is_new = new.own_sets.get_or_create(name=stored.name, pairs=stored.pairs)
            users.update(card_set=copy.key)
            taps.update(card_set=copy.key)


@writing_alone()
def start_afresh(club_id: int, owner: User, seen: int | None) -> int:
    """Deletes the pupils, the rounds and the cups. Returns how many pupils.

    `seen` is the newest membership that the owner knew of, so a stale tab deletes no new class.
    """
    club = lock_as_owner(club_id, owner)
    if seen is not None and club.memberships.filter(user__classroom=club, pk__gt=seen).exists():
        raise Refused(_("Pupils have been added since. Have another look first."))
    if open_handovers().filter(club=club).exists():
        raise Refused(_("Wait for your colleague’s yes first, or withdraw the link."))
    count = club.pupils.count()
    delete_class(club)
    for rows in (club.rounds, club.cups, club.handovers):
        rows.all().delete()
    Club.objects.filter(pk=club.pk).update(door_code="", door_closes_at=None)
    return count
