"""Built in to every template: what a form that posts must send along."""

from django import template
from django.conf import settings

from games.views import once

register = template.Library()


@register.simple_tag(takes_context=True)
def form_keys(context: template.RequestContext) -> str:
    """The CSRF token, and the page's key by which the form acts once."""
    return once.form_fields(context.request)


@register.simple_tag(takes_context=True)
def page_key(context: template.Context) -> str:
    """For scripts, which put it on forms that were pushed. An error page may have no request."""
    request = getattr(context, "request", None)
    return once.page_key(request) if request else ""


@register.simple_tag
def csrf_cookie_name() -> str:
    return str(settings.CSRF_COOKIE_NAME)
