"""Adding a club's pupils, and changing one."""

import json
import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.guests import AVATARS
from games.accounts.models import FACE_FIELDS, PlayStyle, User
from games.accounts.names import name_key
from games.classes.class_list.names import are_there, shared_name, told_apart, typed_names
from games.classes.queries.pupils import everyone_in, pupil_among
from games.clubs.queries import memberships_of
from games.clubs.services import membership
from games.clubs.services.locking import lock_as_leader, lock_as_owner
from games.clubs.signals import announce_club
from games.models import Club, Membership
from games.models.clubs import Colour
from games.people.services.children import FIRST_PREFERENCES, childs_name
from games.tables.services.absence import refresh_tables
from games.tools import limits
from games.tools.errors import BadInput, Refused
from games.tools.write_locks import writing


class Badge(NamedTuple):
    avatar: str
    colour: str


def next_badge(
    worn: Collection[Badge], *, avatars: Iterable[str] = AVATARS, unlike: Collection[Badge] = ()
) -> Badge | None:
    """The rarest face, in the rarest colour. `unlike` are the badges of namesakes."""
    faces = Counter(badge.avatar for badge in worn)
    colours = Counter(badge.colour for badge in worn)
    free = list({Badge(avatar, colour) for avatar in avatars for colour in Colour.values} - {*worn})
    random.shuffle(free)
    return min(
        free,
        key=lambda badge: (
            any(badge.avatar == other.avatar for other in unlike),
            faces[badge.avatar],
            any(badge.colour == other.colour for other in unlike),
            colours[badge.colour],
        ),
        default=None,
    )


@writing()
def add_pupils(
    club_id: int, leader: User, typed: Sequence[str], *, seen: int = 0, language: str = ""
) -> list[User]:
    """All of them or none. `seen` is the newest membership that the leader knew of.

    Whoever has joined since under one of the names is that child, added by another tap or teacher.
    """
    names = [childs_name(name) for name in typed]
    club = lock_as_leader(club_id, leader)
    members = everyone_in(club)
    added_since = are_there(names, typed_names(each for each in members if each.pk > seen))
    names = [name for name, is_there in zip(names, added_since, strict=True) if not is_there]
    require_room_for(len(names), len(members))
    for _name in names:
        limits.PUPILS.spend(leader.pk)
    worn = [(shared_name(each.user.nickname), badge_of(each)) for each in members]
    pupils = []
    for name in told_apart(names, typed_names(members)):
        shared = shared_name(name)
        namesakes = [badge for other, badge in worn if other == shared]
        badge = next_badge([badge for _other, badge in worn], unlike=namesakes)
        assert badge, "there are more badges than places"
        worn.append((shared, badge))
        pupils.append(_enrol(club, name, badge, language))
    if pupils:
        make_class(club.pk)
        announce_club(club.pk)
    return pupils


def require_room_for(newcomers: int, members: int) -> None:
    room = max(0, membership.MOST_MEMBERS - members)
    if newcomers > room:
        message = ngettext(
            "Nobody was added. A class can have %(most)s members, so there is room for %(room)s "
            "more, and this list has %(count)s new name.",
            "Nobody was added. A class can have %(most)s members, so there is room for %(room)s "
            "more, and this list has %(count)s new names.",
            newcomers,
        )
        raise Refused(message % {"most": membership.MOST_MEMBERS, "room": room, "count": newcomers})


def change_pupil(club_id: int, leader: User, pupil_id: int, typed: str, badge: Badge) -> User:
    name = childs_name(typed)
    if badge.avatar not in AVATARS or badge.colour not in Colour.values:
        raise BadInput(_("Pick one of the faces."))
    with writing():
        members = everyone_in(lock_as_leader(club_id, leader))
        own = pupil_among(members, pupil_id)
        pupil, others = own.user, [each for each in members if each != own]
        if name != pupil.nickname and name_key(name) in map(name_key, typed_names(others)):
            raise BadInput(_("Someone in this class has that name. Add an initial."))
        badge = _free_badge(badge, own, others)
        wear(pupil, badge.avatar)
        pupil.nickname, own.colour = name, badge.colour
        pupil.save(update_fields=["nickname", *FACE_FIELDS])
        own.save(update_fields=["colour"])
        announce_club(club_id)
    refresh_tables(pupil)  # games are locked before people, so this comes after the transaction
    return pupil


def wear(pupil: User, avatar: str) -> None:
    """On their badge. It changes `FACE_FIELDS`, and does not save them."""
    if pupil.wears_prize_face:
        pupil.usual_avatar = avatar
    elif avatar != pupil.avatar:
        pupil.put_on(avatar)


def make_class(club_id: int) -> None:
    Club.objects.filter(pk=club_id, is_class=False).update(is_class=True)


def _enrol(club: Club, name: str, badge: Badge, language: str) -> User:
    pupil = User.objects.create_guest(
        badge.avatar,
        classroom=club,
        nickname=name,
        style=PlayStyle.COUNTING,
        preferences=json.dumps(FIRST_PREFERENCES),
        language=language,
    )
    Membership.objects.create(club=club, user=pupil, colour=badge.colour)
    return pupil


def _free_badge(wanted: Badge, own: Membership, others: Sequence[Membership]) -> Badge:
    """Someone who asked only for another animal gets it, in another colour if need be."""
    worn = list(map(badge_of, others))
    if wanted not in worn:
        return wanted
    if wanted.colour == own.colour and (other := next_badge(worn, avatars=[wanted.avatar])):
        return other
    raise BadInput(_("Someone in this class has that face on that shape. Pick another."))


def badge_of(member: Membership) -> Badge:
    return Badge(member.user.plain_avatar, member.colour)


# The owner names who may run the club's rounds with them.


@writing()
def set_helper(club_id: int, owner: User, member_id: int, *, is_helper: bool) -> User:
    others = memberships_of(lock_as_owner(club_id, owner))[1:]
    member = next((each for each in others if each.user_id == member_id), None)
    if member is None:
        raise Refused(_("That person is no longer a member."))
    if is_helper and member.user.is_child:
        raise Refused(_("Only a grown-up can be a helper."))
    if is_helper and member.is_lost:
        raise Refused(_("That guest can no longer get in. Choose someone else."))
    member.is_helper = is_helper
    member.save(update_fields=["is_helper"])
    announce_club(club_id)
    return member.user
