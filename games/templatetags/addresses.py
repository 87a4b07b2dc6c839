"""Named routes with a query, which Django's {% url %} cannot give."""

from django import template
from django.http import QueryDict
from django.urls import reverse

register = template.Library()


@register.simple_tag
def url_with(route: str, *args: object, **values: str) -> str:
    query = QueryDict(mutable=True)
    query.update(values)
    return f"{reverse(route, args=args)}?{query.urlencode(safe='/')}"


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, route: str) -> str:
    """A page that leads back here afterwards, or on to where this one was going to lead."""
    return url_with(route, next=context.get("next") or context.get("this_page") or reverse("home"))
