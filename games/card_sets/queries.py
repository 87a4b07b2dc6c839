"""Which sets someone may have. A grown-up's own is for their class or their family alone."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Club, OwnSet, Seat
from games.tools.errors import BadInput, Refused

from .catalogue import PLAIN, SETS, CardSet, own_set


class NoSuchSet(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("There is no such card set here."))


def as_card_set(stored: OwnSet) -> CardSet:
    return own_set(stored.key, stored.name, stored.pairs)


def stored_sets_for(owner: User | Club) -> QuerySet[OwnSet]:
    if isinstance(owner, Club):
        return OwnSet.objects.filter(club=owner).order_by("pk")
    clubs = owner.memberships.values("club")
    return OwnSet.objects.filter(Q(household=owner.household_id) | Q(club__in=clubs)).order_by("pk")


def own_sets_for(owner: User | Club | None) -> list[CardSet]:
    return list(map(as_card_set, stored_sets_for(owner))) if owner else []


def sets_for(owner: User | Club | None) -> dict[str, CardSet]:
    return SETS | {each.key: each for each in own_sets_for(owner)}


def find_set(key: str, owner: User | Club | None) -> CardSet:
    if found := SETS.get(key) or sets_for(owner).get(key):
        return found
    raise NoSuchSet


def require_on_offer(key: str, owner: User | Club | None) -> None:
    if key not in SETS and key not in sets_for(owner):
        raise BadInput(_("That card set is not on offer here. Pick another."))


def pairs_at(seat: Seat) -> str:
    """Of its set, if that is a grown-up's own. Otherwise it costs no query."""
    if seat.card_set in SETS:
        return ""
    stored = OwnSet.objects.filter(pk=OwnSet.id_in(seat.card_set))
    return stored.values_list("pairs", flat=True).first() or ""


def set_at_table(key: str, pairs: str) -> CardSet:
    """One that has been deleted gives way to the plain cards."""
    return own_set(key, "", pairs) if pairs else SETS.get(key, PLAIN)
