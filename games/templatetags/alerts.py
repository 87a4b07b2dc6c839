"""When a table is one at which alerts are of use. It reads no database, as pushes render it."""

from django import template

from games.models import OPEN, Status

register = template.Library()


@register.simple_tag(takes_context=True)
def alerts_moment(context: template.Context) -> str:
    """Gives "now" if the viewer is in for a wait, "later" if they could be, or else nothing."""
    setup, mine = context["setup"], context["mine"]
    others = [p for p in context["players"] if p.user_id and p not in mine and not p.resigned]
    if not mine or not others or setup.clock or setup.status not in OPEN:
        return ""
    if setup.status == Status.WAITING:
        return "now" if setup.starts_when_ready else "later"
    return "now" if any(player.is_away for player in others) else "later"
