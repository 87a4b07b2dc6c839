"""What alerts' slots ask, on other subjects' pages."""

from django import template

from games.alerts.queries import destinations_for
from games.alerts.views import can_push, carries_offer
from games.tables.display import pieces

register = template.Library()


@register.simple_tag(takes_context=True)
def alerts_moment(context: template.Context) -> str:
    """It reads no database, as pushes render it."""
    return pieces.alerts_moment(context["setup"], context["players"], context["mine"])


@register.simple_tag(takes_context=True)
def gets_alerts(context: template.Context) -> bool:
    user = context["user"]
    return bool(user.pk and not user.is_pupil and destinations_for(user))


register.filter(can_push)
register.filter(carries_offer)
