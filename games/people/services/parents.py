"""Two parents of the same children. The caller is writing alone.

One is the guardian, by whose id the household is known. That role passes on when they go.
"""

from django.db.models import Q

from games.accounts.models import User, in_households
from games.clubs.services.departures import end_club, take_out
from games.family.queries.members import family_of
from games.family.services.roll import enrol_household, unite_families
from games.models import Approval, Block, Membership, Seat
from games.people.queries.acquaintance import blocks_between_households
from games.people.queries.household import other_parent_of, parents_of
from games.tables.services.absence import part_strangers, refresh_tables


def move_household(old: User, head: User) -> None:
    """Its children, second parents and family become those of `head`."""
    children = list(old.children.all())
    old.children.update(guardian=head)
    old.co_parents.update(co_parent_of=head)
    Approval.objects.filter(guardian=old, game__approvals__guardian=head).delete()
    old.approvals.update(guardian=head)
    User.objects.filter(pk=head.pk, gate_pin="").update(gate_pin=old.gate_pin)
    User.objects.filter(pk=old.pk).update(gate_pin="")
    if old.children_move_up and children:
        User.objects.filter(pk=head.pk).update(children_move_up=True)
    old.own_sets.update(household=head)
    unite_families(old, head)
    enrol_household(head.pk)
    for child in children:
        refresh_tables(child)


def become_second_parent(parent: User, head: User) -> None:
    """Any children of their own come along."""
    move_household(parent, head)
    _set_head(parent, head)
    unblock_household(head.pk)
    refresh_tables(parent)
    part_strangers([head.pk])  # each may have brought a block


def leave_household(parent: User) -> bool:
    """The children stay with the other parent. Says whether there was one."""
    if (head := other_parent_of(parent)) is None:
        return False
    for each in (parent, head):
        inherit_blocks(each)
    note_keys_exposed(parent)
    if parent.co_parent_of_id is None:
        _pass_on(parent, head)
    _set_head(parent, None)
    Seat.objects.filter(user__guardian=head, device=parent).update(device=None)
    with_a_parent = Membership.objects.filter(user__in=parents_of(head.pk)).values("club")
    alone = Membership.objects.filter(user__guardian=head).exclude(club__in=with_a_parent)
    for membership in alone.select_related("club", "user").order_by("club", "pk"):
        take_out(membership.club, membership.user)
    part_strangers([head.pk, parent.pk])
    return True


def note_keys_exposed(leaver: User, *, is_back: bool = False) -> None:
    """The other parent is asked. Renewing unasked would end a printed card with nobody told."""
    others = User.objects.filter(pk__in=parents_of(leaver.household_id)).exclude(pk=leaver.pk)
    others.update(are_keys_exposed=not is_back)


def leave_or_end_family(parent: User) -> None:
    """For someone who is about to be deleted."""
    if not parent.is_child and not leave_household(parent) and (family := family_of(parent.pk)):
        end_club(family)


def stand_aside(guardian: User) -> None:
    """If they are banned, whose ban would be that of children who have another parent."""
    if guardian.is_active or guardian.co_parent_of_id or not (heir := other_parent_of(guardian)):
        return
    if guardian.is_guest:  # who cannot be a second parent
        leave_household(guardian)
    else:
        _pass_on(guardian, heir)
        _set_head(guardian, heir)


def inherit_blocks(leaver: User) -> None:
    """A block covers a whole household, and moving out must not lift it."""
    head = leaver.household_id
    blocks = blocks_between_households().filter(Q(one=head) | Q(other=head))
    pairs = [
        [leaver.pk if household == head else person for person, household in (row[:2], row[2:])]
        for row in blocks.values_list("user", "one", "blocked", "other")
    ]
    Block.objects.bulk_create(
        [Block(user_id=one, blocked_id=other) for one, other in pairs if one != other],
        ignore_conflicts=True,
    )


def unblock_household(head_id: int) -> None:
    household = User.objects.filter(in_households([head_id]))
    Block.objects.filter(user__in=household, blocked__in=household).delete()


def _pass_on(guardian: User, heir: User) -> None:
    _set_head(heir, None)
    move_household(guardian, heir)


def _set_head(parent: User, head: User | None) -> None:
    parent.co_parent_of = head
    parent.save(update_fields=["co_parent_of"])
