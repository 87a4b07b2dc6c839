"""The days gone by, a month at a time. It deals no puzzle."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.puzzles.calendar import month_context
from games.views.common import Request

from .days import NoSuchDay, day_named, diary_for, no_such_day


@require_safe
@never_cache
def calendar(request: Request) -> HttpResponse:
    diary = diary_for(request)
    month = request.GET.get("month") or f"{diary.today:%Y-%m}"
    try:
        first = day_named(f"{month}-01", diary.today)
    except NoSuchDay as refusal:
        return no_such_day(request, refusal)
    return render(request, "puzzles/calendar.html", month_context(diary, first))
