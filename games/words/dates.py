"""A day, written one way on every page."""

from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import pgettext_lazy

# Translators: "25 Dec 2026", in the letters of Django's date filter.
DAY_FORMAT = pgettext_lazy("date format", "j M Y")


def as_day(day: date) -> str:
    """A moment gives its day in the site's time zone.

    >>> as_day(date(2026, 12, 25))
    '25 Dec 2026'
    """
    local = timezone.localdate(day) if isinstance(day, datetime) else day
    return date_format(local, str(DAY_FORMAT))
