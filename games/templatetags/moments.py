"""Times that a script restates in the reader's own time zone: {{ finished_at|as_time:"day" }}."""

from datetime import datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import pgettext_lazy

register = template.Library()

_FORMATS = {
    "month": "YEAR_MONTH_FORMAT",
    # Translators: "25 Dec 2026", in the letters of Django's date filter.
    "day": pgettext_lazy("date format", "j M Y"),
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
