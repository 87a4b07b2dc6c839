"""The report on a club's children, or a household's: next steps, the grid, and one child."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import COUNTING_LEVELS
from games.clubs.queries import club_of_leader
from games.models import Club
from games.site.routes import slow
from games.site.views.shortcuts import Request, current_user, person_or_network, required_user
from games.tools import limits
from games.tools.errors import BadInput
from games.tools.periods import day_of

from . import services, spreadsheet
from .display import figures
from .display import next_steps as shown
from .queries import next_steps
from .queries.figures import ENOUGH_TRIES
from .queries.learners import (
    Learner,
    NoSuchLearner,
    learners_of_club,
    learners_of_household,
    taps_of,
)
from .queries.report import Period, report_on, terms_of, weeks_of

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

    def only(self, child_id: int) -> Learner:
        if found := [each for each in self.learners if each.user_id == child_id]:
            return found[0]
        raise NoSuchLearner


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
def lists(request: Request, asked: Asked) -> HttpResponse:
    user = current_user(request)
    keeper = asked.club or (user and (user.co_parent_of or user))
    return _page(
        request,
        asked,
        "next_steps",
        lists=shown.lists(next_steps.next_steps(asked.learners, timezone.now())),
        has_children=bool(asked.learners),
        has_guided=any(each.style not in COUNTING_LEVELS for each in asked.learners),
        # A family's child moves up as their parents say, in a club too.
        offers_moving_up=any(not each.only_in_club for each in asked.learners),
        children_move_up=keeper and keeper.children_move_up,
        right=next_steps.RIGHT_TO_BE_READY,
        tries=next_steps.RECENT_TRIES,
    )


@require_POST
def act(request: Request, club_id: int | None = None) -> HttpResponse:
    """`up` and `down` are children as `mark_of` names them, with spaces between."""
    if club_id is not None:
        club_of_leader(club_id, current_user(request))
    reader = required_user(request)
    limits.TABLE_ACTIONS.spend(reader.pk)
    if "by_themselves" in request.POST:
        services.let_move_up(reader, club_id, request.POST["by_themselves"] == "on")
    else:
        is_up = "up" in request.POST
        marks = " ".join(request.POST.getlist("up" if is_up else "down")).split()
        _tell_of_move(request, services.move(reader, club_id, set(marks), is_up=is_up), is_up)
    return redirect("club-report", club_id) if club_id else redirect("household-report")


def _tell_of_move(request: Request, count: int, is_up: bool) -> None:
    if not count:
        messages.info(request, _("They had been moved already, so nothing was changed."))
        return
    if is_up:
        words = ngettext(
            "%(count)s child has moved up.", "%(count)s children have moved up.", count
        )
    else:
        words = ngettext(
            "%(count)s child has an easier game.", "%(count)s children have an easier game.", count
        )
    messages.success(request, words % {"count": count})


@report_view
def grid(request: Request, asked: Asked) -> HttpResponse:
    report = report_on(asked.learners, asked.period, by_spots=True)
    sheets, by_child = list(map(figures.sheet, report.grids())), figures.mix_ups_by_child(report)
    terms = terms_of(asked.learners, asked.period.last_day)
    lines = {pk: shown.term_line(weeks) for pk, weeks in terms.items()}
    return _page(
        request,
        asked,
        "report",
        has_tries=report.has_tries,
        has_ever_tried=report.has_tries or taps_of(asked.learners).exists(),
        has_children=bool(asked.learners),
        sheets=[
            (each, [(one, lines[one.learner.user_id]) for one in each.lines]) for each in sheets
        ],
        habits=[figures.habits(*each) for each in by_child],
        shared_mix_ups=figures.shared_mix_ups(by_child),
        can_compare=any(each.overall.change for each in sheets),
        has_moved_levels=any(row.has_moved for row in report.rows),
    )


@report_view
def one_child(request: Request, asked: Asked, child_id: int) -> HttpResponse:
    learner, today = asked.only(child_id), asked.period.last_day
    report = report_on([learner], asked.period, by_spots=True)
    rows = [row for row in report.rows if row.figures[-1].now.tries]
    years = weeks_of(learner, today)
    return _page(
        request,
        asked,
        "child",
        learner=learner,
        level=figures.level(learner.cards, learner.style),
        term=shown.term_line(terms_of([learner], today)[child_id]),
        has_tries=report.has_tries,
        has_ever_tried=report.has_tries or taps_of([learner]).exists(),
        has_children=True,
        mix_ups=[figures.say_mix_up(each) for row in rows for each in row.taps.mix_ups()],
        by_spot=[(row, figures.number_lines(row)) for row in rows],
        can_compare=any(row.figures[-1].change for row in rows),
        has_moved_levels=any(row.has_moved for row in rows),
        by_week=[
            (weeks[0][1].main_level[0].labels, [figures.week(*each) for each in weeks])
            for weeks in years
        ],
    )


@report_view
def letters(request: Request, asked: Asked, child_id: int | None = None) -> HttpResponse:
    """A page for each child to take home."""
    learners = asked.learners if child_id is None else [asked.only(child_id)]
    terms = terms_of(learners, asked.period.last_day)
    steps = next_steps.next_steps(learners, timezone.now())
    pages = [shown.letter(step, terms[step.learner.user_id]) for step in steps]
    return _page(request, asked, "letters", letters=pages)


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
        "enough_tries": ENOUGH_TRIES,
        "asked": asked,
    }
    return render(request, f"counting/{name}.html", context)
