"""When a table is one at which alerts are of use. It reads no database, as pushes render it."""

from django import template

from games.display import whereabouts

register = template.Library()


@register.simple_tag(takes_context=True)
def alerts_moment(context: template.Context) -> str:
    return whereabouts.alerts_moment(context["setup"], context["players"], context["mine"])
