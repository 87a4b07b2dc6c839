"""Which day it is where the player is, and which days they may play."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refused
from games.puzzles import FIRST_DAY
from games.queries.puzzles.diary import Diary, diary_of
from games.views.common import Request, current_user, notice

# Minutes ahead of UTC. Browsers and servers disagree about the names of zones.
OFFSET_COOKIE = "utc_offset"
OFFSETS = range(-12 * 60, 14 * 60 + 1)
TIME_TO_FINISH = timedelta(hours=1)  # after midnight, for a puzzle that was already open


class NoSuchDay(Refused):
    status = 404


def today_for(request: HttpRequest) -> date:
    return _clock(request).date()


def diary_for(request: HttpRequest) -> Diary:
    return diary_of(current_user(request), today_for(request))


def has_only_just_ended(request: HttpRequest, day: date) -> bool:
    return (_clock(request) - TIME_TO_FINISH).date() == day


def day_named(text: str, today: date) -> date:
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(text)
    if day is None or day.isoformat() != text:
        raise NoSuchDay(_("That is not a date. Pick a day from the calendar."))
    if day > today:
        raise NoSuchDay(_("That day has not come yet where you are. No peeking!"))
    if day < FIRST_DAY:
        raise NoSuchDay(_("The puzzles begin in %(year)s.") % {"year": FIRST_DAY.year})
    return day


def no_such_day(request: Request, refusal: NoSuchDay) -> HttpResponse:
    if request.htmx:
        return notice(str(refusal), refusal.status)
    context = {"message": str(refusal), "today": today_for(request)}
    return render(request, "puzzles/no_such_day.html", context, status=refusal.status)


def _clock(request: HttpRequest) -> datetime:
    """What their clock shows, or the site's if no script has told of theirs."""
    minutes = request.COOKIES.get(OFFSET_COOKIE, "")
    if re.fullmatch("-?[0-9]{1,3}", minutes) and int(minutes) in OFFSETS:
        return timezone.now().astimezone(UTC) + timedelta(minutes=int(minutes))
    return timezone.localtime()
