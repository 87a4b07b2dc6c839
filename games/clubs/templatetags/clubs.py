"""What other pages show of clubs."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext

from games.accounts.models import User
from games.clubs import signals
from games.clubs.display import Tab
from games.clubs.queries import news_for
from games.models import Club
from games.models.clubs import Colour
from games.site import queries as site_queries

register = template.Library()


@register.inclusion_tag("clubs/_tab_links.html", takes_context=True)
def club_tabs(context: template.Context, club: Club) -> dict[str, Any]:
    members = list(club.memberships.values_list("user__classroom", "user__guardian"))
    handed_in = signals.listing_tabs.answers(
        has_others=len(members) > 1,
        has_children=any(map(any, members)),
        has_pupils=any(classroom for classroom, _guardian in members),
    )
    tabs = [Tab(0, "club", pgettext("a tab", "Club"))]
    tabs += [tab for some in handed_in for tab in some]
    links = [(reverse(tab.route, args=[club.pk]), tab.label) for tab in sorted(tabs)]
    path = context["request"].path
    # A page below a tab, such as one child's report, marks it. Everything is below the club's own.
    below = (address for address, _label in links[1:] if path.startswith(address))
    return {"links": links, "here": next(below, path)}


@register.inclusion_tag("clubs/_news.html", takes_context=True)
def club_news(context: template.Context) -> dict[str, Any]:
    user = context["user"]
    news = news_for(user) if isinstance(user, User) and not user.is_child else None
    return {**context.flatten(), "news": news}  # type: ignore[dict-item]


# Tells a class's leaders when unused pupils would go.


@register.inclusion_tag("clubs/_kept_until.html")
def pupils_kept_until(club: Club) -> dict[str, object]:
    return {"until": site_queries.pupils_kept_until(club)}


@register.inclusion_tag("clubs/_classes_going.html")
def classes_going(user: User | AnonymousUser) -> dict[str, object]:
    if not isinstance(user, User) or user.is_child:
        return {}
    return {"classes": site_queries.classes_going(user, timezone.now())}


# The shape behind a member's face, in a box of 100. It is SVG, because a printer leaves backgrounds out.
OUTLINES: dict[str, str] = {
    Colour.RED: "M50 96C24 80 4 62 4 35 4 5 38 0 50 17 62 0 96 5 96 35 96 62 76 80 50 96Z",
    Colour.BLUE: "M8 8H92V92H8Z",
    Colour.YELLOW: "M50 3 66 27 97 36 78 62 80 95 50 83 20 95 22 62 3 36 34 27Z",
    Colour.GREEN: "M50 4Q84 42 96 93H4Q16 42 50 4Z",
    Colour.PURPLE: "M50 3 97 50 50 97 3 50Z",
    Colour.ORANGE: "M50 6a44 44 0 1 0 0 88 44 44 0 1 0 0-88Z",
    Colour.PINK: (
        "M33 21A17 17 0 1 1 67 21 17 17 0 1 1 84 50 17 17 0 1 1 67 79"
        " 17 17 0 1 1 33 79 17 17 0 1 1 16 50 17 17 0 1 1 33 21Z"
    ),
    Colour.BROWN: "M50 4 96 40H87V94H13V40H4Z",
    Colour.GREY: "M10 6Q50 16 90 6V50Q90 82 50 96 10 82 10 50Z",
}


@register.filter
def outline(colour: str) -> str:
    return OUTLINES[colour]
