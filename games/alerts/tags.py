"""When a table is one at which alerts are of use."""

from django import template

from games.tables.display import viewer

from .queries import destinations_for

register = template.Library()


@register.simple_tag(takes_context=True)
def alerts_moment(context: template.Context) -> str:
    """It reads no database, as pushes render it."""
    return viewer.alerts_moment(context["setup"], context["players"], context["mine"])


@register.simple_tag(takes_context=True)
def gets_alerts(context: template.Context) -> bool:
    user = context["user"]
    return bool(user.pk and not user.is_pupil and destinations_for(user))
