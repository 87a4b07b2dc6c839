"""The puzzle's page, and the calendar."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.site.views.idempotency import MAY_REPEAT, form_fields
from games.site.views.shortcuts import (
    Request,
    current_user,
    notice,
    origin_of,
    own_address,
    user_or_new_guest,
)
from games.tables.views.preferences import fate_of_browsers_choices, save_and_return
from games.tables.views.shortcuts import viewer_of
from games.tools import limits
from games.tools.errors import Refused

from . import state
from .deals import FIRST_DAY, PRACTICE, SIZES, Puzzle, puzzle_of
from .display import day_context, month_context, table_context
from .queries import Diary, Solve, diary_of
from .services import record_solve
from .sitting import Sitting, play, spots_in
from .state import checked, fields_of, sitting_after

# Minutes ahead of UTC. Browsers and servers disagree about the names of zones.
OFFSET_COOKIE = "utc_offset"
OFFSETS = range(-12 * 60, 14 * 60 + 1)


class NoSuchDay(Refused):
    status = 404


def diary_for(request: HttpRequest) -> Diary:
    minutes = request.COOKIES.get(OFFSET_COOKIE, "")
    is_told = re.fullmatch("-?[0-9]{1,3}", minutes) and int(minutes) in OFFSETS
    return diary_of(current_user(request), int(minutes) if is_told else None)


def day_named(text: str, latest: date) -> date:
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(text)
    if day is None or day.isoformat() != text:
        raise NoSuchDay(_("That is not a date. Pick a day from the calendar."))
    if day > latest:
        raise NoSuchDay(_("That day has not come yet where you are. No peeking!"))
    if day < FIRST_DAY:
        raise NoSuchDay(_("The puzzles begin in %(year)s.") % {"year": FIRST_DAY.year})
    return day


def no_such_day(request: Request, refusal: NoSuchDay) -> HttpResponse:
    if request.htmx:
        return notice(str(refusal), refusal.status)
    context = {"message": str(refusal), "today": diary_for(request).today}
    return render(request, "puzzles/no_such_day.html", context, status=refusal.status)


# A puzzle on the table.


shows_and_plays = require_http_methods(["GET", "HEAD", "POST"])


@shows_and_plays
@never_cache
def puzzle(request: Request, day: str = "") -> HttpResponse:
    diary = diary_for(request)
    try:
        latest = max(diary.current_days)
        chosen = day_named(day, latest) if day else diary.today
        if after := request.GET.get("after"):
            chosen = diary.day_after_solving(day_named(after, latest))
    except NoSuchDay as refusal:
        return no_such_day(request, refusal)
    return _play(request, chosen, diary)


@shows_and_plays
@never_cache
def practice(request: Request) -> HttpResponse:
    sitting = sitting_after(Sitting(play(PRACTICE)), checked(_sent(request)))
    fields = fields_of(sitting)
    if back := own_address(_sent(request).get("next", "")):
        fields["next"] = back
    context = {
        "action": reverse("daily:practice"),
        "here": reverse("daily:practice", query=fields),
        "fields": fields,
        "back": back,
        "may_repeat": True,
    }
    return show_sitting(request, sitting, context, is_coached=True)


@require_POST
def preferences(request: Request) -> HttpResponse:
    if request.user.pk:
        limits.TABLE_ACTIONS.spend(request.user.pk)
    back = own_address(request.GET.get("next", ""))
    return save_and_return(request, back or reverse("daily:today"))


def _sent(request: Request) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def _play(request: Request, day: date, diary: Diary) -> HttpResponse:
    fields = checked(_sent(request))
    player = fields.pop("player", "")
    if player and not state.is_players_own(request, int(player)):
        # The page was left open by the last person here, and what it shows is theirs.
        fields = {"size": fields.get("size", "")}
    kept = state.sittings_for(request, day)
    unsolved = sorted(diary.unsolved(day), key=lambda size: size not in kept)
    size = int(fields.get("size") or next(iter(unsolved), SIZES[-1]))
    dealt, solve = puzzle_of(day, size), diary.solves.get((day, size))

    if solve and not fields.keys() & {"moves", "move", "tool"}:
        sitting = kept.get(size) or _as_solved(dealt, solve)
    else:
        sitting = _asked_for(fields, kept.get(size), dealt, day, diary)
        if not sitting.attempt.is_cleared:
            if sitting.is_begun and (request.method == "POST" or _acts(fields)):
                state.keep(request, day, sitting)
        elif request.method != "POST":
            # A link solves nothing, so the last tap is left to the player.
            sitting = sitting._replace(attempt=sitting.attempt.back_to(-1))
        elif MAY_REPEAT in request.POST and size in kept and kept[size].attempt.is_cleared:
            sitting = kept[size]  # the last tap, again. A replay is kept from its first tap
        else:
            sitting = record_solve(user_or_new_guest(request), day, sitting, diary)
            state.forget_unsaved(request, day, size)
            diary = diary_for(request)

    # The address has no moves: it stays in the browser's history, and may be passed on.
    query: dict[str, Any] = {"size": size}
    if solve and not sitting.is_begun:
        query["moves"] = ""
    is_visitor = current_user(request) is None
    context = day_context(diary, day, sitting, origin_of(request)) | {
        "action": reverse("daily:day", args=[day]),
        "here": reverse("daily:day", args=[day], query=query),
        "fields": {"size": size, "player": state.player_of(request), **fields_of(sitting)},
        # A visitor's last tap makes a guest, and a second one must not make another.
        "may_repeat": not is_visitor or sitting.attempt.view.layouts[0].count(None) > 1,
        "offers_practice": True,
    }
    return show_sitting(request, sitting, context, is_coached=not diary.solves)


def _acts(fields: dict[str, str]) -> bool:
    """An address that names only a position changes nothing."""
    return any(fields.get(name) for name in ("move", "tool", "hint", "hints", "undos"))


def _asked_for(
    fields: dict[str, str], kept: Sitting | None, dealt: Puzzle, day: date, diary: Diary
) -> Sitting:
    """A page may be behind what is kept, and so may know of less help than has been taken."""
    if kept is None or kept.attempt.is_cleared:
        kept = Sitting(play(dealt))
    if fields.get("moves") == "" and not _acts(fields):
        del fields["moves"]  # "Play again", come back to
    sitting = kept.followed_by(sitting_after(kept, fields))
    return sitting._replace(is_on_time=sitting.is_on_time or day in diary.current_days)


def _as_solved(dealt: Puzzle, solve: Solve) -> Sitting:
    attempt = play(dealt, spots_in(solve.moves) or dealt.solution)._replace(events=())
    return Sitting(attempt, solve.hints, solve.undos)


def show_sitting(
    request: Request,
    sitting: Sitting,
    context: dict[str, Any],
    templates: tuple[str, str] = ("puzzles/page.html", "puzzles/_table.html"),
    *,
    is_coached: bool,
) -> HttpResponse:
    """`templates` are the page, and its table alone."""
    if request.method == "POST" and not request.htmx:
        return redirect(context["here"])
    context |= table_context(sitting, viewer_of(request), is_coached=is_coached) | {
        # Without scripts each move is a new page, where a screen reader would start at the top.
        "is_resumed": sitting.is_under_way and not request.htmx,
        "csrf": form_fields(request),
        "preferences_address": reverse("daily:preferences", query={"next": context["here"]}),
        "browser_preferences": fate_of_browsers_choices(request),
    }
    page, table = templates
    return render(request, table if request.htmx else page, context)


# The days gone by, a month at a time. It deals no puzzle.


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
