"""What becomes of a guest whose device logs in to an account."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.guests import AVATARS
from games.accounts.models import FACE_FIELDS, User
from games.clubs.services.departures import hand_memberships_over, lose_touch_with, take_out
from games.clubs.services.membership import MOST_CLUBS_EACH, leave_every_club
from games.family.services.cards import end_cards_of
from games.family.services.roll import enrol_household
from games.models import Block, JoinRequest, KeepOffer, Membership, Report
from games.people import signals
from games.people.queries.devices import devices_of
from games.people.queries.guest_merge import (
    Clash,
    Offer,
    belongings,
    clashes,
    grown_guests,
    looks_after_children,
    offer_to,
    seats_beside,
    waiting_guest,
)
from games.people.queries.login_cards import require_not_linked
from games.results.services.ledger import merge_results
from games.results.services.stars import count_stars
from games.tables.services.absence import (
    leave_every_table,
    move_open_seats,
    open_codes,
    part_strangers,
    refresh_old_tables,
    refresh_tables,
)
from games.tables.services.locking import changing
from games.tables.services.waiting_room import withdraw
from games.tools import limits
from games.tools.errors import BadInput, Refused
from games.tools.write_locks import writing, writing_alone

from .accounts import delete_account
from .children import MOST_CHILDREN, childs_name, require_own_face, require_own_name
from .devices import pass_to_twin
from .parents import move_household, unblock_household

# Every foreign key to User is in one of these two, and a test holds it so. A feature adds its
# own with `register_keys`.
# These come to name the account. A row that the account already has the like of is deleted.
MOVED = [
    "games.Approval.child",
    "games.Block.blocked",
    "games.Block.user",
    "games.Game.host",
    "games.JoinRequest.user",
    "games.Membership.user",
    "games.Report.reported",
    "games.Report.reporter",
    "games.Result.user",
    "games.Seat.device",
    "games.Seat.user",
]
# These go with the guest, as their `on_delete` says.
DROPPED = [
    # `move_household` has taken these.
    "accounts.User.guardian",
    "accounts.User.co_parent_of",
    "games.Approval.guardian",
    "games.Club.household",
    "games.Device.user",  # `pass_to_twin` takes those that are logged in
    "games.KeepOffer.guest",
    "games.Presence.user",
    "games.Standing.user",  # counted again from the results
    "games.StarTotal.user",  # and from what earned the stars
    # Only an account has these.
    "accounts.RemovedName.owner",
    "accounts.User_groups.user",
    "accounts.User_user_permissions.user",
    "admin.LogEntry.user",
    "games.KeepOffer.account",
    "games.Report.settled_by",
]
# The account takes the guest's where it has none.
FILLED_IN = ("last_options", "preferences", "language", "card_back")


def register_keys(*, moved: Iterable[str] = (), dropped: Iterable[str] = ()) -> None:
    MOVED.extend(moved)
    DROPPED.extend(dropped)


def merge(guest: User, account: User) -> None:
    """Makes them one person. They have never played each other, and the caller is writing alone."""
    _require_room_for_clubs(guest, account)
    if not guest.is_child:
        if account.co_parent_of_id == guest.pk:
            account.co_parent_of = None
            account.save(update_fields=["co_parent_of"])
        move_household(guest, account.co_parent_of or account)
    end_cards_of(guest, account)
    hand_memberships_over(guest, account)
    if not guest.is_child:
        move_open_seats(guest, account)  # a rematch or a challenge may have come since the login
    refresh_old_tables(guest)
    merge_results(guest, account)
    signals.merging.send(None, guest=guest, account=account)
    # Both may have sat in a room that closed undealt, and nobody has two seats of their own.
    beside = seats_beside(guest, account).filter(is_extra=False)
    beside.update(is_extra=True, extra_name=guest.guest_name, extra_avatar=guest.avatar)
    Report.objects.filter(reporter=guest, reported=account).update(reporter=None)
    for key in MOVED:
        move_rows(key, guest, account)
    count_stars(account.pk)
    unblock_household(account.household_id)
    for field in FILLED_IN:
        User.objects.filter(pk=account.pk, **{field: ""}).update(**{field: getattr(guest, field)})
    delete_account(guest)


def merge_twins(person: User, twin: User) -> None:
    """One person was added twice. The twin's name, face and settings stand."""
    for code in open_codes(Q(user=person, game__seats__user=twin)):  # a waiting room of both
        with changing(code) as (game, seats):
            withdraw(game, seats, [seat for seat in seats if seat.user_id == person.pk])
    pass_to_twin(person, twin)
    merge(person, twin)
    refresh_tables(twin)


def move_children(guest: User, account: User) -> None:
    """Without the guest. Whoever was kept from the children still is."""
    head = account.co_parent_of or account
    if guest.co_parents.exists():
        raise Refused(_("These children have a second parent, so they stay where they are."))
    blockers = Block.objects.filter(blocked=guest).values_list("user", flat=True)
    Block.objects.bulk_create(
        [Block(user_id=pk, blocked=child) for pk in blockers for child in guest.children.all()],
        ignore_conflicts=True,
    )
    theirs = Membership.objects.filter(user__guardian=guest).order_by("club", "pk")
    for membership in theirs.exclude(club__memberships__user=account):
        take_out(membership.club, membership.user)  # no child stays without their guardian
    guest.children.update(guardian=head)
    enrol_household(head.pk)
    move_rows("games.Approval.guardian", guest, head)
    move_rows("games.Block.user", guest, account)
    unblock_household(account.household_id)


def move_rows(key: str, guest: User, account: User) -> None:
    label, _, field = key.rpartition(".")
    rows = apps.get_model(label)._base_manager.filter(**{field: guest})
    try:
        with transaction.atomic():
            rows.update(**{field: account})
    except IntegrityError:
        for pk in list(rows.values_list("pk", flat=True)):
            try:
                with transaction.atomic():
                    rows.filter(pk=pk).update(**{field: account})
            except IntegrityError:
                rows.filter(pk=pk).delete()


def _require_room_for_clubs(guest: User, account: User) -> None:
    clubs = Membership.objects.filter(user__in=[guest, account]).values("club").distinct()
    over = clubs.count() - MOST_CLUBS_EACH
    if over > 0:
        message = ngettext(
            "You would be in too many clubs. Leave %(count)s club first.",
            "You would be in too many clubs. Leave %(count)s clubs first.",
            over,
        )
        raise Refused(message % {"count": over})


class Settlement(NamedTuple):
    """The answer to a `Clash`. A name or a face counts only where the child's own is taken."""

    is_twin: bool | None = None  # until it is answered, since a merge cannot be undone
    name: str = ""
    avatar: str = ""


class Unsettled(Refused):
    """A child would arrive with a name or a face that is taken, and nobody has been asked."""


class NothingOnOffer(Refused):
    def __init__(self) -> None:
        super().__init__(_("That has been answered already, or that guest has gone."))


@writing()
def bring_along(
    guest: User,
    account: User,
    session_key: str = "",
    *,
    with_games: bool = True,
    is_lost: bool = True,
) -> bool:
    """Move the open games at once, and say whether there is more to offer."""
    if account.is_child or not grown_guests().filter(pk=guest.pk).exists():
        return False
    were_playing = with_games and move_open_seats(guest, account)
    if with_games:
        signals.guest_logged_in.send(None, guest=guest, account=account)
    if is_lost:
        lose_touch_with(guest)
    if not any(belongings(guest)):
        return False
    KeepOffer.objects.update_or_create(
        guest=guest, defaults={"account": account, "is_declined": False}
    )
    if guest.devices.filter(session_key=session_key, by_card=True).exists():
        KeepOffer.objects.filter(guest=guest).update(by_card=True)
    if were_playing:
        KeepOffer.objects.filter(guest=guest).update(were_playing_each_other=True)
    return True


def keep(
    account: User,
    guest_id: int,
    settlements: Mapping[int, Settlement] | None = None,
    *,
    only_children: bool = False,
) -> bool:
    """`only_children` is for two people who share children, and a device.

    Returns whether the account has had to leave its face to a child.
    """
    limits.KEEPS.spend(account.pk)
    with writing_alone():
        offer = _locked_offer(account, guest_id)
        if looks_after_children(offer.guest):
            require_not_linked(account)
        has_own = account.co_parent_of_id or account.co_parents.exists() or account.own_children
        if has_own and offer.guest.co_parents.exclude(pk=account.pk).exists():
            # Who would become a parent of the account's children, unasked.
            raise Refused(_("These children have a second parent, so they stay where they are."))
        if offer.are_rivals and not only_children:
            raise Refused(_("You two have played each other, so your scores stay apart."))
        found, answers = clashes(offer.guest, account), settlements or {}
        if any(clash.child.pk not in answers for clash in found):
            raise Unsettled
        twins = [clash for clash in found if clash.twin and answers[clash.child.pk].is_twin]
        _require_room(account.own_children.count() + len(offer.has.children) - len(twins))
        if only_children:
            move_children(offer.guest, account)
            decline(guest_id)
        else:
            merge(offer.guest, account)
        for clash in found:
            clash.child.guardian_id = account.household_id
            if clash.twin and clash in twins:
                merge_twins(clash.child, clash.twin)
        for clash in found:
            if clash not in twins:
                _tell_apart(clash, answers[clash.child.pk])
        part_strangers([account.pk])  # each may have brought a block
        return _make_way_for_children(account, offer.guest.plain_avatar)


def decline(guest_id: int) -> None:
    """The guest was someone else, and gets the browser back at the logout."""
    KeepOffer.objects.filter(guest=guest_id).update(is_declined=True)


@writing()
def give_back(guest_id: int) -> KeepOffer | None:
    """That of the guest to log in again, now that the account has gone from their browser."""
    offers = KeepOffer.objects.filter(guest=waiting_guest(guest_id))
    if offer := offers.select_related("guest").first():
        offers.delete()
        offer.guest.memberships.update(lost_at=None)
        asked = offer.guest.join_requests.filter(state=JoinRequest.State.LOST)
        asked.update(state=JoinRequest.State.WAITING)
    return offer


@writing_alone()
def let_go(guest_id: int) -> None:
    """Unless another device has them, nobody can be this guest again, so nobody waits for them."""
    KeepOffer.objects.filter(guest=guest_id).delete()
    if (guest := grown_guests().filter(pk=guest_id).first()) and not devices_of(guest):
        leave_every_table(guest)
        leave_every_club(guest, spare_pupils=True)


def _locked_offer(account: User, guest_id: int) -> Offer:
    # Signing up does not wait for a writer who is alone, but it does wait for this.
    list(User.objects.filter(pk__in=[account.pk, guest_id]).order_by("pk").select_for_update())
    if offer := offer_to(account, guest_id):
        return offer
    raise NothingOnOffer


def _require_room(children: int) -> None:
    if (over := children - MOST_CHILDREN) > 0:
        message = ngettext(
            "Your family would have %(count)s child too many. Make room in it first.",
            "Your family would have %(count)s children too many. Make room in it first.",
            over,
        )
        raise Refused(message % {"count": over})


def _tell_apart(clash: Clash, settlement: Settlement) -> None:
    child = clash.child
    if clash.has_taken_name:
        child.nickname = childs_name(settlement.name)
        require_own_name(child, child.nickname)
    if clash.has_taken_face:
        if settlement.avatar not in AVATARS:
            raise BadInput(_("Pick one of the faces."))
        require_own_face(child, settlement.avatar)
        child.put_on(settlement.avatar)
    child.save(update_fields=["nickname", *FACE_FIELDS])
    refresh_tables(child)


def _make_way_for_children(account: User, guests_avatar: str) -> bool:
    """A child finds themselves by their face, and a grown-up can read."""
    taken = set(account.own_children.values_list("avatar", flat=True))
    if account.avatar not in taken:
        return False
    account.put_on(next(avatar for avatar in (guests_avatar, *AVATARS) if avatar not in taken))
    account.save(update_fields=FACE_FIELDS)
    refresh_tables(account)
    return True
