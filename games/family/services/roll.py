"""Keeps a family's members in step with its household. The caller is writing."""

from games.accounts.models import User, in_households
from games.clubs import signals
from games.family.queries.members import family_of
from games.models import Club, Membership


def found_family(head_id: int) -> Club:
    """The one that the household has, or else a new one. It is locked."""
    family, _ = Club.objects.select_for_update(no_key=True).get_or_create(household_id=head_id)
    _enrol(family, head_id)
    return family


def enrol_household(head_id: int) -> None:
    if family := family_of(head_id):
        _enrol(family, head_id)


def unite_families(old_head: User, head: User) -> None:
    """Memberships move whole, so that printed cards go on working. The caller is writing alone."""
    old, new = family_of(old_head.pk), family_of(head.pk)
    if old is None:
        return
    if new is None:
        Club.objects.filter(pk=old.pk).update(household=head)
        return
    signals.uniting.send(None, old=old, new=new)
    with_cards = old.memberships.filter(allows_card=True).values("user")
    new.memberships.filter(user__in=with_cards).delete()
    old.memberships.exclude(user__memberships__club=new).update(club=new, owner_since=None)
    old.join_requests.exclude(user__join_requests__club=new).exclude(
        user__memberships__club=new
    ).update(club=new)
    old.tables.update(club=new)
    old.delete()


def _enrol(family: Club, head_id: int) -> None:
    missing = User.objects.filter(in_households([head_id])).exclude(memberships__club=family)
    Membership.objects.bulk_create(
        [Membership(club=family, user=person) for person in missing.order_by("pk")],
        ignore_conflicts=True,
    )
