"""A grown-up makes a set of their own, and deletes it."""

import json

from django.db.models import Q
from django.utils.translation import gettext as _

from games.accounts.models import PLAIN_CARDS, User
from games.clubs.services.locking import lock_as_leader
from games.models import Membership, OwnSet
from games.models.card_sets import MAX_SET_NAME_LENGTH
from games.people.services.children import lock_household
from games.tools.errors import BadInput, Refused
from games.tools.write_locks import writing

from .pairs import read_pairs
from .queries import NoSuchSet

MOST_SETS = 40  # of a class or a family: one for each week of a school year


def make_set(maker: User, club_id: int | None, typed_name: str, pasted: str) -> OwnSet:
    """For a club, or else for the maker's family."""
    name = " ".join(typed_name.split())
    if not (name.isprintable() and 0 < len(name) <= MAX_SET_NAME_LENGTH):
        message = _("Give the set a name of up to %(most)s characters.")
        raise BadInput(message % {"most": MAX_SET_NAME_LENGTH})
    pairs = json.dumps(read_pairs(pasted), ensure_ascii=False)
    with writing():
        owner = _locked_owner(maker, club_id)
        names = [each.name.casefold() for each in OwnSet.objects.filter(**owner)]
        if name.casefold() in names:
            raise BadInput(_("You have a set with that name. Pick another."))
        if len(names) >= MOST_SETS:
            raise Refused(
                _("There is room for %(most)s sets. Delete one first.") % {"most": MOST_SETS}
            )
        return OwnSet.objects.create(name=name, pairs=pairs, **owner)


@writing()
def delete_set(maker: User, club_id: int | None, set_id: int) -> None:
    if not OwnSet.objects.filter(pk=set_id, **_locked_owner(maker, club_id)).delete()[0]:
        raise NoSuchSet


def forget_set(stored: OwnSet) -> None:
    """Whoever was on it goes back to the plain cards. Their first taps stay."""
    if stored.club_id:
        theirs = Q(memberships__club=stored.club_id) | Q(classroom=stored.club_id)
        Membership.objects.filter(club=stored.club_id, card_set=stored.key).update(card_set="")
    else:
        head = stored.household_id
        theirs = Q(pk=head) | Q(guardian=head) | Q(co_parent_of=head)
    User.objects.filter(theirs, card_set=stored.key).update(card_set=PLAIN_CARDS)


def _locked_owner(maker: User, club_id: int | None) -> dict[str, int]:
    if club_id is None:
        lock_household(maker.household_id)
        return {"household_id": maker.household_id}
    return {"club_id": lock_as_leader(club_id, maker).pk}
