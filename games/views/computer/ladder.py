"""The ladder, and the way onto each rung."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.bots.ladder import RUNGS
from games.display.rungs import shown_rung
from games.errors import BadInput
from games.queries.computer.open_rungs import open_rung_games
from games.queries.computer.rung_wins import progress_of
from games.services.tables.against_computer import RungIsLocked, play_rung
from games.views.common import current_user, user_or_new_guest
from games.views.once import changed_nothing

from .speech import wants_labels_spoken


class RungForm(forms.Form):
    rung = forms.TypedChoiceField(choices=[(number, number) for number in RUNGS], coerce=int)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ladder(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _play(request)
    user = current_user(request)
    progress, begun = progress_of(user), open_rung_games(user)
    rungs = {number: shown_rung(number, progress, begun) for number in reversed(RUNGS)}
    context = {
        "rungs": list(rungs.values()),
        "next_up": rungs[progress.next_rung],
        "is_complete": progress.is_complete,
        "speaks": wants_labels_spoken(user),
    }
    return render(request, "computer/ladder.html", context)


def _play(request: HttpRequest) -> HttpResponse:
    form = RungForm(request.POST)
    if not form.is_valid():
        raise BadInput(_("The ladder has no such rung."))
    rung = form.cleaned_data["rung"]
    try:
        if current_user(request) is None and not progress_of(None).is_open(rung):
            raise RungIsLocked(rung)  # before a guest is made for nothing
        return redirect(play_rung(user_or_new_guest(request), rung))
    except RungIsLocked as refusal:
        messages.error(request, str(refusal))
        return changed_nothing(redirect("computer:ladder"))
