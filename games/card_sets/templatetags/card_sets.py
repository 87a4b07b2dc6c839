"""Card sets, for any page."""

from django import template

from games.accounts.models import User
from games.card_sets import display
from games.card_sets.catalogue import PLAIN, SETS, CardSet
from games.card_sets.queries import own_sets_for, sets_for
from games.models import Club
from games.tables.display import cards
from games.tables.display.pieces import still_card

register = template.Library()
register.simple_tag(still_card, name="set_card")


@register.simple_tag
def sample_of(card_set: CardSet | str) -> str:
    found = SETS[card_set] if isinstance(card_set, str) else card_set
    return still_card(cards.in_set(found.sample))


@register.simple_tag
def card_set_picker(owner: User | Club | None, chosen: str = "") -> str:
    return display.picker(own_sets_for(owner), chosen)


@register.filter
def card_set_of(person: User) -> CardSet:
    return SETS.get(person.card_set) or sets_for(person).get(person.card_set, PLAIN)
