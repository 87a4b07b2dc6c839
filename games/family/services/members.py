"""Grown-ups come into a family, and leave it."""

import random

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.guests import AVATARS
from games.accounts.models import User, grown_up
from games.clubs.services.departures import take_out
from games.clubs.services.locking import lock_club
from games.family.queries.members import family_of_member, grown_up_of, waiting_to_join
from games.models import Club, JoinRequest, Membership
from games.models.clubs import new_invitation
from games.people.queries.login_cards import require_not_linked
from games.people.services.children import MOST_CHILDREN, childs_name, require_own_name
from games.people.services.devices import take_away
from games.people.services.parents import become_second_parent, leave_household
from games.tools import limits
from games.tools.codes import read_invitation
from games.tools.errors import NotAllowed, Refused
from games.tools.limits import Guesser
from games.tools.write_locks import writing, writing_alone

from .cards import allow_card, end_arrangement, may_allow_card, renew_card
from .roll import found_family

MOST_GROWN_UPS = 16
MOST_WAITING = 10
MOST_FAMILIES_EACH = 6


class DeadLink(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("This link is wrong, or has been replaced. Ask for a new one."))


@writing()
def open_family(parent: User) -> Club:
    """Their own, locked."""
    if parent.is_child:
        raise NotAllowed(_("That is for grown-ups."))
    require_not_linked(parent)
    return found_family(parent.household_id)


@writing()
def add_grown_up(parent: User, typed_name: str) -> User:
    """Someone new, who comes in by the link that the family gives them."""
    name, family = childs_name(typed_name), open_family(parent)
    _require_room(family)
    worn = set(family.memberships.values_list("user__avatar", flat=True))
    avatar = random.choice([each for each in AVATARS if each not in worn] or AVATARS)
    person = User.objects.create_guest(avatar, nickname=name, was_offered_name=True)
    family.memberships.create(user=person, allows_card=True, card_issued_at=timezone.now())
    require_own_name(person, name)
    return person


@writing()
def renew_invitation(parent: User) -> None:
    Club.objects.filter(pk=open_family(parent).pk).update(invitation=new_invitation())


def follow_invitation(typed: str, guesser: Guesser) -> Club:
    guesser.check()
    invitation = read_invitation(typed) or ""
    families = Club.objects.filter(household__is_active=True).select_related("household")
    if family := families.filter(invitation=invitation).first():
        return family
    guesser.missed([invitation] if invitation else [])
    raise DeadLink


def require_room_to_ask(family: Club) -> None:
    if waiting_to_join(family.household_id or 0).count() >= MOST_WAITING:
        raise Refused(_("Too many people are waiting to join this family. Try again later."))


@writing()
def ask_to_join(family: Club, user: User, *, allows_card: bool, as_parent: bool) -> None:
    """Their own yes. A parent's must follow, since a link can be passed on."""
    if lock_club(family.pk) is None:
        raise DeadLink
    if as_parent:
        _require_fit_for_parent(user, family)
    if user.household_id == family.household_id:
        return
    if family.memberships.filter(user=user).exists():
        if not as_parent:
            return
    elif user.memberships.exclude(club__household=None).count() >= MOST_FAMILIES_EACH:
        raise Refused(_("You are in too many families. Leave one first."))
    family.join_requests.filter(user=user).delete()
    require_room_to_ask(family)
    limits.JOIN_REQUESTS.spend(user.pk)
    family.join_requests.create(user=user, allows_card=allows_card, as_parent=as_parent)


def stop_asking(family_id: int, user: User) -> None:
    """They no longer want to join, or have seen the no."""
    user.join_requests.filter(club=family_id).exclude(club__household=None).delete()


def request_to(parent: User, request_id: int) -> JoinRequest:
    """By its own id, so that a yes is to what was shown: asking again makes a new one."""
    if asked := waiting_to_join(parent.household_id).filter(pk=request_id).first():
        return asked
    raise Refused(_("That person is no longer waiting."))


@writing_alone()
def let_in(parent: User, request_id: int) -> User:
    require_not_linked(parent)
    asked = request_to(parent, request_id)
    family, person = asked.club, asked.user
    asked.delete()
    if not family.memberships.filter(user=person).exists():
        _require_room(family)
        family.memberships.create(user=person)
    if asked.as_parent:
        _require_fit_for_parent(person, family)
        # Both may have added the same children, whom they can join afterwards.
        if person.own_children.count() + parent.own_children.count() > 2 * MOST_CHILDREN:
            raise Refused(_("Together you would have too many children."))
        become_second_parent(person, parent.co_parent_of or parent)
    elif asked.allows_card and may_allow_card(person):
        allow_card(family.pk, person)
    return person


def turn_away(parent: User, request_id: int) -> None:
    waiting = JoinRequest.objects.filter(pk=request_to(parent, request_id).pk)
    waiting.update(state=JoinRequest.State.ANSWERED)


@writing_alone()
def leave(family_id: int, user: User, session_key: str) -> None:
    user = User.objects.get(pk=user.pk)
    family = family_of_member(family_id, user)
    if user.household_id == family.household_id and not leave_household(user):
        raise Refused(_("You are this family’s only parent, so you cannot leave it."))
    end_arrangement(family_id, user, session_key)
    _take_out(family, user)


def may_remove(parent: User, member: Membership) -> bool:
    """Of two parents, only the first can remove the other."""
    return member.user.household_id != parent.household_id or parent.pk == parent.household_id


@writing_alone()
def remove(parent: User, person_id: int, *, keeps_keys: bool = False) -> User:
    """Their link ends. Their devices stay, so that they keep their games.

    A parent could copy every key of the family's, so those end too unless `keeps_keys`.
    """
    member = grown_up_of(parent, person_id)
    if not may_remove(parent, member):
        raise NotAllowed(_("A parent leaves by themselves."))
    if member.user.household_id == parent.household_id:
        leave_household(member.user)
        _settle_keys(parent, renews=not keeps_keys)
    member.user.devices.update(by_card=False)
    _take_out(member.club, member.user)
    return member.user


@writing_alone()
def answer_about_keys(parent: User, *, renews: bool) -> bool:
    """Says whether they were still being asked, so a stale tab ends no card that is new."""
    is_asked = User.objects.filter(pk=parent.pk, are_keys_exposed=True).exists()
    if is_asked:
        _settle_keys(parent, renews=renews)
    return is_asked


def _settle_keys(parent: User, *, renews: bool) -> None:
    User.objects.filter(pk=parent.pk).update(are_keys_exposed=False)
    if renews:
        for child in parent.own_children:
            take_away(child)
        cards = Membership.objects.filter(club__household=parent.household_id)
        for card in cards.exclude(card_issued_at=None):
            renew_card(parent, card.user_id)


def _take_out(family: Club, person: User) -> None:
    family.join_requests.filter(user=person).delete()
    take_out(family, person)


def _require_fit_for_parent(user: User, family: Club) -> None:
    if user.is_guest:
        raise NotAllowed(_("A second parent needs an account. Sign up first."))
    if user.co_parent_of_id or user.co_parents.exists():
        raise Refused(_("Nobody can be a parent in two families."))
    if User.objects.filter(co_parent_of=family.household_id).exists():
        raise Refused(_("This family has two parents already."))


def _require_room(family: Club) -> None:
    if family.memberships.filter(grown_up("user")).count() >= MOST_GROWN_UPS:
        raise Refused(_("This family is full. Remove someone first."))
