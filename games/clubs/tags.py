"""What other pages show of clubs."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.accounts.models import User
from games.models import Club
from games.site import queries as site_queries

from .queries import news_for

register = template.Library()


# What other pages show of clubs: a leader's row of links, and requests to join.


@register.inclusion_tag("clubs/_tab_links.html", takes_context=True)
def club_tabs(context: template.Context, club: Club) -> dict[str, Any]:
    """A page is offered only once the club has someone whom it is for."""
    others = list(club.memberships.values_list("user__classroom", "user__guardian"))
    tabs = (
        ("club", pgettext("a tab", "Club"), True),
        # Translators: a tab. The screen, as on a projector, from which a club's rounds are run.
        ("club-board", _("Board"), len(others) > 1),
        ("club-players", _("Players"), True),
        ("club-set-up", _("Set-up"), len(others) > 1),
        # Translators: a tab. Printed cards with a QR code, not playing cards.
        ("club-cards", _("QR cards"), any(classroom for classroom, _guardian in others)),
        (
            "club-report",
            pgettext("a tab: how well each child counts", "Report"),
            any(map(any, others)),
        ),
    )
    links = [
        (reverse(route, args=[club.pk]), label) for route, label, is_of_use in tabs if is_of_use
    ]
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


@register.inclusion_tag("retention/_kept_until.html")
def pupils_kept_until(club: Club) -> dict[str, object]:
    return {"until": site_queries.pupils_kept_until(club)}


@register.inclusion_tag("retention/_classes_going.html")
def classes_going(user: User | AnonymousUser) -> dict[str, object]:
    if not isinstance(user, User) or user.is_child:
        return {}
    return {"classes": site_queries.classes_going(user, timezone.now())}
