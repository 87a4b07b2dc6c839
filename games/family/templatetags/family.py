"""What other pages show of families."""

from typing import Any

from django import template
from django.urls import reverse

from games.accounts.models import User
from games.family.queries import news_for

register = template.Library()


@register.inclusion_tag("family/_news.html", takes_context=True)
def family_news(context: template.Context) -> dict[str, Any]:
    user = context["user"]
    news = news_for(user) if isinstance(user, User) and not user.is_child else None
    return {**context.flatten(), "news": news}  # type: ignore[dict-item]


@register.simple_tag(takes_context=True)
def header_group(context: template.Context) -> str:
    """The header has room for one: "clubs", or "family" for a family that has no use for them."""
    user, request = context.get("user"), context.get("request")
    if request and request.path.startswith(reverse("household")):
        return "" if isinstance(user, User) and user.is_child else "family"
    if not isinstance(user, User) or user.is_pupil:
        return "clubs"
    heads = set(user.memberships.values_list("club__household", flat=True))
    if None in heads:
        return "clubs"
    if user.is_child:
        return ""
    return "family" if heads or user.own_children.exists() else "clubs"
