"""The header's links."""

from django import template
from django.urls import reverse
from django.utils.safestring import mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def current_if(context: template.Context, route: str) -> str:
    """The attribute that marks a link to the page that it is on."""
    request = context.get("request")
    return mark_safe(' aria-current="page"') if request and request.path == reverse(route) else ""
