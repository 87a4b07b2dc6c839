"""Built in to every template, admin's too."""

from contextlib import suppress
from datetime import datetime
from functools import cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from django import template
from django.apps import apps
from django.conf import settings
from django.http import QueryDict
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, pgettext_lazy

from games.tools import site_settings
from games.words.dates import DAY_FORMAT, as_day
from games.words.sentences import as_name

from .views import idempotency

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, **values: object) -> str:
    """Includes `SUBJECT/slots/NAME.html` of every subject that has one, so a page names none."""
    assert context.template is not None
    with context.push(values):
        parts = map(context.template.engine.get_template, _templates_for(name))
        return mark_safe("".join(part.render(context) for part in parts))


@cache
def _templates_for(slot: str) -> list[str]:
    found = []
    for app in apps.get_app_configs():
        with suppress(TemplateDoesNotExist):
            get_template(name := f"{app.label}/slots/{slot}.html")
            found.append(name)
    return found


@register.simple_tag
def url_with(route: str, *args: object, **values: str) -> str:
    query = QueryDict(mutable=True)
    query.update(values)
    return f"{reverse(route, args=args)}?{query.urlencode(safe='/')}"


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, route: str) -> str:
    """A page that leads back here afterwards, or on to where this one was going to lead."""
    return url_with(route, next=context.get("next") or context.get("this_page") or reverse("home"))


@register.filter
def leads_only_here(link: str) -> bool:
    """Whether it names the computer that opens it, as links do under a plain `serve`."""
    host = urlsplit(link).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@register.simple_tag
def answers_to_any_address() -> bool:
    return bool(settings.TRASH_ANSWERS_TO_ANY_ADDRESS)


@register.simple_tag(takes_context=True)
def current_if(context: template.Context, route: str) -> str:
    """The attribute that marks a link to the page that it is on."""
    request = context.get("request")
    return mark_safe(' aria-current="page"') if request and request.path == reverse(route) else ""


class Choice(NamedTuple):
    code: str
    name: str
    is_current: bool


@register.simple_tag
def language_choices() -> list[Choice]:
    """Each under its own name, which Django's `get_available_languages` would translate."""
    return [Choice(code, name, code == get_language()) for code, name in settings.LANGUAGES]


# Times that a script restates in the reader's own time zone: {{ finished_at|as_time:"day" }}.


_FORMATS = {
    "month": "YEAR_MONTH_FORMAT",
    "day": DAY_FORMAT,
    # Translators: "Monday 4 January at 00:00 UTC". A backslash keeps a letter as it is.
    "moment": pgettext_lazy("date format", "l j F \\a\\t H:i T"),
}


@register.filter(expects_localtime=True)
def as_time(moment: datetime, style: str) -> str:
    return format_html(
        '<time data-style="{}" datetime="{}">{}</time>',
        style,
        moment.isoformat(),
        date_format(moment, str(_FORMATS[style])),
    )


register.filter(as_day)
register.filter(as_name)


@register.simple_tag(takes_context=True)
def form_keys(context: template.RequestContext) -> str:
    """The CSRF token, and the page's key by which the form acts once."""
    return idempotency.form_fields(context.request)


@register.simple_tag(takes_context=True)
def page_key(context: template.Context) -> str:
    """For scripts, which put it on forms that were pushed. An error page may have no request."""
    request = getattr(context, "request", None)
    return idempotency.page_key(request) if request else ""


register.simple_tag(site_settings.name, name="site_name")


@register.simple_tag
def csrf_cookie_name() -> str:
    return str(settings.CSRF_COOKIE_NAME)
