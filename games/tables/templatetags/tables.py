"""Cards, faces and tables, for any page."""

from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.tables.display import cards, describe
from games.tables.display.result import facts_of
from games.tables.queries.lobby import Choice, ListedTable
from games.tables.queries.readiness import QuickMatchTerms
from games.tables.services.reactions import REACTIONS
from games.words import Text
from games.words.sentences import listed_names

register = template.Library()


# Cards and faces for any page: {% card "7H" %}, {% card_back 7 %}, {% face seat.face %}.


_CARD = '<span class="card {}" role="img" aria-label="{}"><b translate="no">{}</b></span>'


@register.simple_tag
def card(code: str, wild: bool = False) -> str:
    look = cards.face(code, is_wild=wild)
    return format_html(_CARD, look.classes, look.name, look.text)


@register.simple_tag
def card_back(spot: int) -> str:
    look = cards.back(spot)
    label = _("spot %(number)s, face down") % {"number": spot}
    return format_html(_CARD, look.classes, label, look.text)


@register.simple_tag
def face(picture: str, size: str = "") -> str:
    """`picture` is a Seat's or a User's `face`."""
    if picture == "mascot":
        return _image(f"avatar {size}".strip(), static("games/art/mascot.svg"))
    return _image(f"avatar {size}".strip(), f"{static('games/art/faces.svg')}#{picture}")


@lru_cache(maxsize=256)
def _image(classes: str, address: str) -> str:
    return format_html('<img class="{}" src="{}" alt="">', classes, address)


@register.simple_tag
def reactions() -> list[tuple[str, Text]]:
    return list(REACTIONS.items())


@register.simple_tag
def reaction_picture(key: str) -> str:
    return static(f"games/art/reactions/{key}.svg")


register.simple_tag(facts_of)


register.filter(describe.how_it_plays)
register.filter(describe.terms)


@register.filter
def rules_in_brief(table: describe.Described) -> str:
    return " · ".join([describe.title(table), *describe.house_rules(table)])


@register.filter
def player_names(table: ListedTable) -> str:
    return listed_names([seat.name for seat in table.seats])


@register.filter
def other_names(table: ListedTable) -> str:
    return listed_names([seat.name for seat in table.others]) if table.others else ""


@register.simple_tag
def page_link(choice: Choice, name: str, number: int) -> str:
    """The lobby at another page of one of its lists."""
    return f"?{choice.query_with(**{name: number})}"


@register.filter
def game_name(terms: QuickMatchTerms) -> str:
    return describe.game_name(terms.edition, terms.length)
