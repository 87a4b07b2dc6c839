"""Choosing a game against the computer by pictures."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.accounts.models import User
from games.accounts.preferences import preferences_in
from games.bots import BOTS
from games.models import BotLevel, Edition, Game, Length
from games.site.views.shortcuts import current_user, user_or_new_guest
from games.tables.display.describe import minutes
from games.tools.errors import BadInput

from .queries import SetUp, last_speed, most_opponents, set_up_for
from .services import play_set_up


def wants_labels_spoken(user: User | None) -> bool:
    """Every child, and whoever has their tables read aloud."""
    return user is not None and (user.is_child or preferences_in(user.preferences).speech)


class SetUpForm(forms.Form):
    edition = forms.ChoiceField(choices=Edition.choices)
    length = forms.ChoiceField(choices=Length.choices)
    opponents = forms.MultipleChoiceField(choices=list(BOTS.items()), required=False)
    level = forms.ChoiceField(choices=BotLevel.choices)

    def set_up(self) -> SetUp:
        """What was chosen, with the usual in place of whatever is no choice."""
        self.is_valid()
        chosen = SetUp(**self.cleaned_data)
        return chosen._replace(opponents=tuple(key for key in BOTS if key in chosen.opponents))

    def problem(self) -> str:
        chosen = self.set_up()
        if self.errors:
            return _("Choose one picture in each row.")
        if not chosen.opponents:
            return _("Pick at least one opponent.")
        return _too_many(chosen.edition) if _is_crowded(chosen) else ""


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def set_up(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, set_up_for(current_user(request), request.GET.get("like", "")))
    form = SetUpForm(request.POST)
    if problem := form.problem():
        return _page(request, form.set_up(), problem)
    return redirect(play_set_up(user_or_new_guest(request), form.set_up()))


def _page(request: HttpRequest, chosen: SetUp, problem: str = "") -> HttpResponse:
    user = current_user(request)
    context = {
        "chosen": chosen,
        "problem": problem,
        "faces": [(key, name, f"bots/{key}") for key, name in BOTS.items()],
        "most": {edition: most_opponents(edition) for edition in Edition.values},
        "durations": list(_durations(user)),
        "speaks": wants_labels_spoken(user),
    }
    status = BadInput.status if problem else 200
    return render(request, "computer/set_up.html", context, status=status)


def _is_crowded(chosen: SetUp) -> bool:
    return len(chosen.opponents) > most_opponents(chosen.edition)


def _too_many(edition: str) -> str:
    most = most_opponents(edition)
    message = ngettext(
        "%(edition)s takes %(most)s opponent at most.",
        "%(edition)s takes %(most)s opponents at most.",
        most,
    )
    return message % {"edition": Edition(edition).label, "most": most}


def _durations(user: User | None) -> Iterator[tuple[str, int]]:
    """The minutes of every set-up, for the page's script to choose from."""
    speed: dict[str, Any] = {"speed": last_speed(user)} if user else {}
    for edition in Edition.values:
        for length in Length.values:
            options = Game(edition=edition, length=length, **speed).options
            for bots in range(1, most_opponents(edition) + 1):
                yield f"{edition} {length} {bots}", minutes(options, 1, bots)
