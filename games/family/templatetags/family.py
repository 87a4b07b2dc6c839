"""What other pages show of families."""

from typing import Any

from django import template

from games.accounts.models import User
from games.family.queries.members import news_for

register = template.Library()


@register.inclusion_tag("family/_news.html", takes_context=True)
def family_news(context: template.Context) -> dict[str, Any]:
    user = context["user"]
    news = news_for(user) if isinstance(user, User) and not user.is_child else None
    return {**context.flatten(), "news": news}  # type: ignore[dict-item]
