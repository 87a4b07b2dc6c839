"""Joining two records of one person."""

from django.db.models import Min
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.family.queries.members import NotYourFamily, looked_after_by
from games.models import Membership
from games.people.queries.guest_merge import may_be_one_person
from games.people.services.guest_merge import merge_twins
from games.tables.services.absence import part_strangers
from games.tools import limits
from games.tools.errors import BadInput, Refused
from games.tools.write_locks import writing_alone


def twins_of(parent: User, kept_id: int, other_id: int) -> tuple[User, User]:
    """The two, if this parent may join them."""
    found = looked_after_by(parent).in_bulk([kept_id, other_id])
    if kept_id == other_id:
        raise BadInput(_("Pick two different records."))
    if len(found) < 2:
        raise NotYourFamily
    kept, other = found[kept_id], found[other_id]
    if kept.is_child != other.is_child:
        raise BadInput(_("A child and a grown-up cannot be one person."))
    if not may_be_one_person(other, kept):
        raise Refused(_("These two have played each other, or in one cup, so they are two people."))
    return kept, other


def join_twins(parent: User, kept_id: int, other_id: int) -> User:
    limits.KEEPS.spend(parent.pk)
    with writing_alone():
        kept, other = twins_of(parent, kept_id, other_id)
        # So that renewing the kept one's link ends all that either has let in.
        cards = Membership.objects.filter(user__in=[kept, other], allows_card=True)
        cards.update(card_issued_at=cards.aggregate(first=Min("card_issued_at"))["first"])
        merge_twins(other, kept)
        part_strangers([kept.pk])  # each may have brought a block
    return kept
