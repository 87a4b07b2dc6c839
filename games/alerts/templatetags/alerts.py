"""What alerts' slots ask, on other subjects' pages."""

from django import template

from games.accounts.models import User
from games.alerts.queries import confirmed_addresses, destinations_for
from games.alerts.views import can_push, carries_offer
from games.tables.display import pieces
from games.tools import site_settings

register = template.Library()


@register.simple_tag(takes_context=True)
def alerts_moment(context: template.Context) -> str:
    """It reads no database, as pushes render it."""
    return pieces.alerts_moment(context["setup"], context["players"], context["mine"])


@register.simple_tag(takes_context=True)
def gets_alerts(context: template.Context) -> bool:
    user = context["user"]
    return bool(user.pk and not user.is_pupil and destinations_for(user))


@register.filter
def has_address(guest: User | None) -> bool:
    return bool(guest and confirmed_addresses().filter(user=guest).exists())


@register.simple_tag
def sends_mail() -> bool:
    return site_settings.sends_mail()


register.filter(can_push)
register.filter(carries_offer)
