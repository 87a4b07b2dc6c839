"""The children of a household."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.guests import AVATARS
from games.accounts.models import PlayStyle, User, in_households
from games.accounts.names import clean_nickname, name_key
from games.card_sets.queries import require_on_offer
from games.family.services.roll import enrol_household
from games.models import OPEN, Seat
from games.people.queries.household import NotYourChild
from games.people.queries.login_cards import require_not_linked
from games.people.queries.prizes import avatars_for
from games.tables.services.absence import refresh_tables
from games.tables.services.locking import changing, seat_by_id
from games.tables.services.waiting_room import restyle
from games.tools.errors import BadInput, NotAllowed, Refused
from games.tools.write_locks import writing

MOST_CHILDREN = 8
FIRST_PREFERENCES = {"sound": True, "speech": True, "aceAsOne": True}


class Details(NamedTuple):
    """What a guardian chooses for a child."""

    name: str
    avatar: str
    style: str = PlayStyle.GUIDED
    head_start: int = 0
    language: str = ""
    preferences: Mapping[str, bool] = FIRST_PREFERENCES
    card_set: str = ""  # if it is to change


class NameInUse(BadInput):
    def __init__(self) -> None:
        super().__init__(_("Someone in your family has that name. Pick another."))


class FaceInUse(BadInput):
    def __init__(self) -> None:
        super().__init__(_("Someone in your family has that face. Pick another."))


@writing()
def add_child(guardian: User, name: str, avatar: str) -> User:
    if guardian.is_child:
        raise NotAllowed(_("That is for grown-ups."))
    name = childs_name(name)
    if avatar not in AVATARS:
        raise BadInput(_("Pick one of the faces."))
    lock_household(guardian.household_id)
    require_not_linked(guardian)
    if guardian.own_children.count() >= MOST_CHILDREN:
        message = ngettext(
            "A family can have %(count)s child.",
            "A family can have %(count)s children.",
            MOST_CHILDREN,
        )
        raise Refused(message % {"count": MOST_CHILDREN})
    child = User.objects.create_guest(
        avatar,
        guardian=guardian.co_parent_of or guardian,
        nickname=name,
        preferences=json.dumps(FIRST_PREFERENCES),
    )
    enrol_household(child.household_id)
    return child


@writing()
def set_up_child(guardian: User, details: Details) -> User:
    """Add a child whom the rest of the household can tell apart, by name and by face."""
    child = add_child(guardian, details.name, details.avatar)
    require_own_name(child, child.nickname)
    require_own_face(child, child.avatar)
    _store(child, details)
    return child


def change_child(child: User, details: Details) -> None:
    name = childs_name(details.name)
    with writing():
        lock_household(child.household_id)
        child = locked_child(child)
        way = child.style, child.card_set
        if name != child.nickname:
            require_own_name(child, name)
        if details.avatar != child.avatar:
            if details.avatar not in avatars_for(child):
                raise BadInput(_("Pick one of the faces."))
            require_own_face(child, details.avatar)
            child.put_on(details.avatar)
        child.nickname = name
        _store(child, details)
    # Games are locked before people, so these come after the transaction.
    if way != (child.style, child.card_set):
        _restyle_open_seats(child)
    refresh_tables(child)


def childs_name(typed: str) -> str:
    if not (name := clean_nickname(typed)):
        raise BadInput(_("Type a name."))
    return name


def locked_child(child: User) -> User:
    """Their row as it is now, unless they have since left the household."""
    children = User.objects.select_for_update(no_key=True).filter(guardian=child.household_id)
    if stored := children.filter(pk=child.pk).first():
        return stored
    raise NotYourChild


def require_not_banned(child: User) -> None:
    if not child.is_active:
        raise NotAllowed(_("An admin has banned this player."))


def require_own_face(person: User, avatar: str) -> None:
    """A child who cannot read picks themselves by their face."""
    if _relatives(person).filter(avatar=avatar).exists():
        raise FaceInUse


def require_own_name(person: User, name: str) -> None:
    """Among all their family, where they have one."""
    families = person.memberships.exclude(club__household=None).values("club")
    others = [*_relatives(person), *User.objects.filter(memberships__club__in=families)]
    if name_key(name) in {name_key(other.familiar_name) for other in others if other != person}:
        raise NameInUse


def _relatives(person: User) -> QuerySet[User]:
    """The banned too, who may come back."""
    return User.objects.filter(in_households([person.household_id])).exclude(pk=person.pk)


def lock_household(head_id: int) -> None:
    User.objects.select_for_update(no_key=True).get(pk=head_id)


def _store(child: User, details: Details) -> None:
    """The caller has the row to itself."""
    card_set = details.card_set or child.card_set
    if card_set != child.card_set:
        require_on_offer(card_set, child)
    if (details.style, card_set) != (child.style, child.card_set):
        child.level_since = timezone.now()
    child.style, child.card_set, child.head_start = details.style, card_set, details.head_start
    child.language = details.language
    child.preferences = json.dumps({**json.loads(child.preferences or "{}"), **details.preferences})
    child.save()


def _restyle_open_seats(child: User) -> None:
    own = Seat.objects.filter(user=child, is_extra=False, place=None, game__status__in=OPEN)
    for seat in own.select_related("game"):
        with suppress(Refused), changing(seat.game.code) as (game, seats):  # it may have just ended
            restyle(game, seat_by_id(seats, seat.pk), child.style, child.card_set)
