"""What other pages show of clubs."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.accounts.models import User
from games.clubs import signals
from games.clubs.display import Tab, badge_html
from games.clubs.queries import news_for
from games.models import Club, Membership
from games.site import queries as site_queries

register = template.Library()


@register.inclusion_tag("clubs/_tab_links.html", takes_context=True)
def club_tabs(context: template.Context, club: Club) -> dict[str, Any]:
    members = list(club.memberships.values_list("user__classroom", "user__guardian"))
    handed_in = signals.listing_tabs.answers(
        has_others=len(members) > 1 or club.is_class,
        has_children=any(map(any, members)),
        has_pupils=any(classroom for classroom, _guardian in members),
    )
    tabs = [tab for some in handed_in for tab in some]
    if club.is_class:
        tabs.append(Tab(90, "club-about", _("Class")))
    else:
        tabs.append(Tab(0, "club", pgettext("a tab", "Club")))
    links = [(reverse(tab.route, args=[club.pk]), tab.label) for tab in sorted(tabs)]
    # A page below a tab, such as one child's report, marks it. Everything is below the club's own.
    path, top = context["request"].path, club.get_absolute_url()
    below = (address for address, _label in links if address != top and path.startswith(address))
    return {"links": links, "here": next(below, path), "club": club}


@register.inclusion_tag("clubs/_news.html", takes_context=True)
def club_news(context: template.Context) -> dict[str, Any]:
    user = context["user"]
    news = news_for(user) if isinstance(user, User) and not user.is_child else None
    return {**context.flatten(), "news": news}  # type: ignore[dict-item]


@register.inclusion_tag("clubs/_kept_until.html")
def pupils_kept_until(club: Club) -> dict[str, object]:
    """Tells a class's leaders when unused pupils would go."""
    return {"until": site_queries.pupils_kept_until(club)}


@register.inclusion_tag("clubs/_classes_going.html")
def classes_going(user: User | AnonymousUser) -> dict[str, object]:
    if not isinstance(user, User) or user.is_child:
        return {}
    return {"classes": site_queries.classes_going(user, timezone.now())}


@register.simple_tag
def badge(membership: Membership) -> str:
    return badge_html(membership.colour, membership.user.badge_face)
