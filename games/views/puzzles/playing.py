"""A puzzle on the table. Only the move that clears it stores anything."""

from datetime import date
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games import limits
from games.display.puzzles.day import day_context
from games.display.puzzles.table import table_context
from games.puzzles import PRACTICE, SIZES, Puzzle, Sitting, play, puzzles_of
from games.puzzles.sitting import spots_in
from games.queries.prizes import Prize, earned
from games.queries.puzzles.diary import Diary, Solve
from games.services.puzzles.solving import record_solve
from games.views.common import Request, current_user, user_or_new_guest
from games.views.once import form_fields
from games.views.tables.base import origin_of, viewer_of
from games.views.tables.preferences import fate_of_browsers_choices, save_and_return
from games.views.way_back import own_address

from .carrying import checked, fields_of, sitting_after
from .days import NoSuchDay, day_named, diary_for, has_only_just_ended, no_such_day

shows_and_plays = require_http_methods(["GET", "HEAD", "POST"])


@shows_and_plays
@never_cache
def puzzle(request: Request, day: str = "") -> HttpResponse:
    diary = diary_for(request)
    try:
        chosen = day_named(day, diary.today) if day else diary.today
    except NoSuchDay as refusal:
        return no_such_day(request, refusal)
    return _play(request, chosen, diary)


@shows_and_plays
@never_cache
def practice(request: Request) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    sitting = sitting_after(PRACTICE, checked(sent))
    fields = fields_of(sitting)
    context = {
        "action": reverse("daily:practice"),
        "here": reverse("daily:practice", query=fields),
        "fields": fields,
    }
    return _show(request, sitting, context, is_coached=True)


@require_POST
def preferences(request: Request) -> HttpResponse:
    if request.user.pk:
        limits.TABLE_ACTIONS.spend(request.user.pk)
    back = own_address(request.GET.get("next", ""))
    return save_and_return(request, back or reverse("daily:today"))


def _play(request: Request, day: date, diary: Diary) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    fields = checked(sent)
    size = int(fields["size"] or next(iter(diary.unsolved(day)), SIZES[-1]))
    dealt = puzzles_of(day)[SIZES.index(size)]
    sitting = sitting_after(dealt, fields)
    is_on_time = day == diary.today or bool(fields["on_time"] and has_only_just_ended(request, day))

    won: list[Prize] = []
    if sitting.attempt.is_cleared and request.method == "POST":
        solved_on = day if is_on_time else diary.today
        won = record_solve(user_or_new_guest(request), day, sitting, solved_on)
        diary = diary_for(request)
    elif sitting.attempt.is_cleared:
        # A link stores nothing, so the last tap is left to the player.
        sitting = sitting._replace(attempt=sitting.attempt.back_to(len(sitting.attempt.spots) - 1))
    elif (solve := diary.solves.get((day, size))) and not {"moves", "move", "tool"} & sent.keys():
        sitting = _as_solved(dealt, solve)
        if keys := sent.getlist("won"):
            won = [prize for prize in earned(current_user(request)) if prize.key in keys]

    carried: dict[str, Any] = {"size": size}
    if sitting.attempt.is_cleared:
        carried["won"] = [prize.key for prize in won]  # and no moves, in case it is passed on
    else:
        carried |= fields_of(sitting) | ({"on_time": "on"} if is_on_time else {})
    context = day_context(diary, day, size, origin_of(request)) | {
        "action": reverse("daily:day", args=[day]),
        "here": reverse("daily:day", args=[day], query=carried),
        "fields": carried,
        "won": won,
    }
    return _show(request, sitting, context, is_coached=not diary.solves)


def _as_solved(dealt: Puzzle, solve: Solve) -> Sitting:
    return Sitting(play(dealt, spots_in(solve.moves) or dealt.solution)._replace(events=()))


def _show(
    request: Request, sitting: Sitting, context: dict[str, Any], *, is_coached: bool
) -> HttpResponse:
    if request.method == "POST" and not request.htmx:
        return redirect(context["here"])
    context |= table_context(sitting, viewer_of(request), is_coached=is_coached) | {
        # Without scripts each move is a new page, where a screen reader would start at the top.
        "is_resumed": "moves" in request.GET and not request.htmx,
        "csrf": form_fields(request),
        "preferences_address": reverse("daily:preferences", query={"next": context["here"]}),
        "browser_preferences": fate_of_browsers_choices(request),
    }
    return render(request, "puzzles/_table.html" if request.htmx else "puzzles/page.html", context)
