"""The map, the way onto each step, and a puzzle's page."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.computer.views import wants_labels_spoken
from games.puzzles import state
from games.puzzles.views import show_sitting
from games.site.views.idempotency import changed_nothing
from games.site.views.shortcuts import Request, current_user, user_or_new_guest
from games.tools import limits
from games.tools.errors import BadInput, Refused

from . import services
from .display import MOST_STARS, card_of, lands_shown, stars_shown
from .queries import is_begun, progress_of, sitting_of
from .stars import stars_of_puzzle
from .steps import FIRST_PUZZLE, LANDS, STEPS, Step, step_of_rung

shows_and_plays = require_http_methods(["GET", "HEAD", "POST"])


class NoSuchPuzzle(Refused):
    status = 404


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=1, max_value=len(STEPS), required=False)
    rung = forms.IntegerField(min_value=1, max_value=len(LANDS), required=False)

    def chosen(self) -> Step | None:
        if not self.is_valid():
            return None
        rung = self.cleaned_data["rung"]
        return step_of_rung(rung) if rung else STEPS.get(self.cleaned_data["step"])


@shows_and_plays
@never_cache
def map_(request: Request) -> HttpResponse:
    if request.method == "POST":
        return _begin(request)
    user = current_user(request)
    progress = progress_of(user)
    step = StepForm(request.GET).chosen() or progress.next_step
    card = card_of(step, progress, user.head_start if user else 0, is_begun=is_begun(user, step))
    own_face = user.face if user else "mascot"
    context = {
        "card": card,
        "next_step": progress.next_step,
        "own_face": own_face,
        "speaks": wants_labels_spoken(user),
    }
    if request.htmx:
        return render(request, "trail/_card.html", context)
    lands = lands_shown(progress, step, own_face)
    rest = {"lands": lands, "progress": progress, "most_stars": MOST_STARS}
    return render(request, "trail/map.html", context | rest)


def _begin(request: Request) -> HttpResponse:
    if (step := StepForm(request.POST).chosen()) is None:
        raise BadInput(_("The trail has no such step."))
    try:
        user = user_or_new_guest(request, check=partial(services.require_open, None, step))
        return redirect(services.begin(user, step))
    except services.StepIsLocked as refusal:
        return _back_to_map(request, refusal)


def _back_to_map(request: Request, refusal: Refused) -> HttpResponse:
    messages.error(request, str(refusal))
    return changed_nothing(redirect("trail:map"))


@shows_and_plays
@never_cache
def puzzle(request: Request, number: int) -> HttpResponse:
    step, user = STEPS.get(number), current_user(request)
    if step is None or not step.is_puzzle:
        raise NoSuchPuzzle(_("The trail has no such step."))
    if user is None or not progress_of(user).is_open(step):
        return _back_to_map(request, services.StepIsLocked(step))
    fields = state.checked(request.POST)
    # A page that the last person here left open shows their moves.
    if fields and (fields.get("player") or str(user.pk)) == str(user.pk):
        limits.TABLE_ACTIONS.spend(user.pk)
        sitting = services.play_puzzle(user, step, partial(state.sitting_after, fields=fields))
    else:
        sitting = sitting_of(user, step)
    here = reverse("trail:puzzle", args=[number])
    context = {
        "action": here,
        "here": here,
        "fields": {"player": user.pk, **state.fields_of(sitting)},
        "may_repeat": True,
        "offers_practice": True,
        "step": step,
        "next_step": STEPS[number + 1],
        "stars": stars_shown(step, stars_of_puzzle(sitting)),
    }
    templates = "trail/puzzle.html", "trail/_puzzle.html"
    return show_sitting(request, sitting, context, templates, is_coached=step is FIRST_PUZZLE)
