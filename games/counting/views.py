"""The counting report: the grid, one child's page and the downloads, for a club or a household."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clubs.queries import club_of_leader
from games.models import Club
from games.site.routes import slow
from games.site.views.shortcuts import Request, current_user, person_or_network
from games.tools import limits
from games.tools.errors import BadInput
from games.tools.periods import day_of

from . import display, queries, spreadsheet
from .queries import (
    Learner,
    NoSuchLearner,
    Period,
    learners_of_club,
    learners_of_household,
    report_on,
    taps_of,
    weeks_of,
)

PERIODS = {
    "today": (1, gettext_lazy("Today")),
    "week": (7, gettext_lazy("Last 7 days")),
    "month": (28, gettext_lazy("Last 4 weeks")),
    "term": (84, gettext_lazy("Last 12 weeks")),
    "all": (None, gettext_lazy("All time")),
}
USUAL_PERIOD = "month"
DOWNLOADS = {
    "xlsx": (
        spreadsheet.as_xlsx,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
    "csv": (spreadsheet.as_csv, "text/csv; charset=utf-8"),
}


class Asked(NamedTuple):
    club: Club | None  # None for a household
    learners: list[Learner]
    period_key: str
    period: Period

    def address(self, page: str, *args: int) -> str:
        query = None if self.period_key == USUAL_PERIOD else {"period": self.period_key}
        if self.club:
            return reverse(f"club-{page}", args=[self.club.pk, *args], query=query)
        return reverse(f"household-{page}", args=args, query=query)


def report_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    def checked(request: Request, club_id: int | None = None, **rest: object) -> HttpResponse:
        user = current_user(request)
        club = None if club_id is None else club_of_leader(club_id, user)
        key = request.GET.get("period") or USUAL_PERIOD
        if key not in PERIODS:
            raise BadInput(_("The report has no such period. Go back and choose one."))
        limits.SHEETS.spend(person_or_network(request))
        learners = learners_of_club(club) if club else learners_of_household(user)
        period = Period(day_of(timezone.now()), PERIODS[key][0])
        return view(request, Asked(club, learners, key, period), **rest)

    return slow(require_safe(never_cache(checked)))


@report_view
def everyone(request: Request, asked: Asked) -> HttpResponse:
    report = report_on(asked.learners, asked.period)
    lines = display.lines(report)
    addresses = {
        each.user_id: asked.address("report-child", each.user_id) for each in asked.learners
    }
    whole = list(map(display.cell, report.everyone()))
    return _page(
        request,
        asked,
        "report",
        has_tries=report.has_tries,
        has_ever_tried=report.has_tries or taps_of(asked.learners).exists(),
        lines=[(line, addresses[line.learner.user_id]) for line in lines],
        whole=whole,
        habits=[(each, addresses[each.learner.user_id]) for each in display.habits(report)],
        shared_mix_ups=display.shared_mix_ups(report),
        can_compare=bool(whole and whole[-1].change),
        has_moved_levels=any(line.has_moved_level for line in lines),
        xlsx_address=asked.address("report-xlsx"),
        csv_address=asked.address("report-csv"),
    )


@report_view
def one_child(request: Request, asked: Asked, child_id: int) -> HttpResponse:
    learner = next((each for each in asked.learners if each.user_id == child_id), None)
    if learner is None:
        raise NoSuchLearner
    report = report_on([learner], asked.period)
    [row] = report.rows
    weeks = [display.week(*each) for each in weeks_of(learner, asked.period.last_day)]
    overall = display.cell(row.figures[-1])
    return _page(
        request,
        asked,
        "child",
        learner=learner,
        level=display.level_name(learner.style),
        earlier_level=row.earlier_level and display.level_name(row.earlier_level),
        has_tries=report.has_tries,
        has_ever_tried=report.has_tries or taps_of([learner]).exists(),
        mix_ups=list(map(display.say_mix_up, row.taps.mix_ups())),
        number_lines=display.number_lines(row),
        overall=overall,
        can_compare=bool(overall.change),
        weeks=weeks,
        report_address=asked.address("report"),
    )


@report_view
def download(request: Request, asked: Asked, extension: str) -> HttpResponse:
    write, content_type = DOWNLOADS[extension]
    title = asked.club.name if asked.club else "household"
    name = spreadsheet.file_name(title, asked.period, extension)
    return HttpResponse(
        write(report_on(asked.learners, asked.period)),
        content_type=content_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _page(request: Request, asked: Asked, name: str, **context: Any) -> HttpResponse:
    context |= {
        "club": asked.club,
        "period": asked.period,
        "period_key": asked.period_key,
        "periods": [(key, label) for key, (_days, label) in PERIODS.items()],
        "numbers": queries.NUMBERS,
        "enough_tries": queries.ENOUGH_TRIES,
    }
    return render(request, f"counting/{name}.html", context)
