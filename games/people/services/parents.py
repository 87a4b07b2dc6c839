"""Two parents of the same children. The caller is writing alone.

One is the guardian, by whose id the household is known. That role passes on when they go.
"""

from django.db.models import Q

from games.accounts.models import User, in_households
from games.clubs.services.departures import end_club, take_out
from games.family.queries import family_of
from games.family.services.roll import enrol_household, unite_families
from games.models import Approval, Block, Membership, Seat
from games.people.queries.acquaintance import blocks_between_households
from games.people.queries.household import parents_of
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


def pass_household_on(guardian: User) -> User | None:
    """To a second parent, if there is one."""
    heir = guardian.co_parents.order_by("-is_active", "pk").first()
    if heir:
        _set_head(heir, None)
        move_household(guardian, heir)
    return heir


def leave_household(parent: User) -> bool:
    """The children stay with the other parent. Says whether there was one."""
    parents = list(parents_of(parent.household_id))
    if len(parents) < 2:
        return False
    for each in parents:
        inherit_blocks(each)
    head = parent.co_parent_of or pass_household_on(parent)
    assert head is not None
    _set_head(parent, None)
    Seat.objects.filter(user__guardian=head, device=parent).update(device=None)
    with_a_parent = Membership.objects.filter(user__in=parents_of(head.pk)).values("club")
    alone = Membership.objects.filter(user__guardian=head).exclude(club__in=with_a_parent)
    for membership in alone.select_related("club", "user").order_by("club", "pk"):
        take_out(membership.club, membership.user)
    part_strangers([head.pk, parent.pk])
    return True


def leave_or_end_family(parent: User) -> None:
    """For someone who is about to be deleted."""
    if not parent.is_child and not leave_household(parent) and (family := family_of(parent.pk)):
        end_club(family)


def stand_aside(banned: User) -> None:
    """Or the guardian's ban would be that of children who have another parent."""
    if banned.co_parents.filter(is_active=True).exists():
        if banned.is_guest:  # who cannot be a second parent
            leave_household(banned)
        else:
            _set_head(banned, pass_household_on(banned))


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


def _set_head(parent: User, head: User | None) -> None:
    parent.co_parent_of = head
    parent.save(update_fields=["co_parent_of"])
