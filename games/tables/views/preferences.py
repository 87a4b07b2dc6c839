"""The menu's sound, speech and ace. They are a person's, and hold at every table."""

import json
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.preferences import NAMES, chosen_in
from games.models import Game, Seat
from games.models.seat import moved_by
from games.people.queries.household import NotYourChild, on_this_device
from games.people.services.preferences import adopt_preferences, may_adopt, save_preferences
from games.site.views.language import choose_for_now
from games.site.views.shortcuts import Request, cleaned, current_user
from games.tables.display.viewer import ACE_COOKIE, LABELS

from .shortcuts import table_action


def _box(label: Any) -> forms.Field:
    """Django's BooleanField would take any rubbish for a tick."""
    return forms.ChoiceField(label=label, required=False, choices=[("on", "on")])


class PreferencesForm(forms.Form):
    person = forms.IntegerField(label=_("Player"), required=False, min_value=1, max_value=2**31 - 1)
    from_browser = _box(_("On this device"))

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields.update({name: _box(label) for name, label in LABELS.items()})


@table_action
def save(request: Request, game: Game) -> HttpResponse:
    return save_and_return(request, game.get_absolute_url())


def save_and_return(request: Request, address: str) -> HttpResponse:
    sent = cleaned(PreferencesForm(request.POST))
    # A box that saves itself speaks for itself alone, so two quick taps cannot undo each other.
    names = [name for name in NAMES if name == request.htmx.trigger_name] or NAMES
    choices = {name: bool(sent[name]) for name in names}
    response = HttpResponse(status=204) if request.htmx else redirect(address)
    user = current_user(request)
    if user is None:
        if choices.get("aceAsOne"):
            response.set_cookie(ACE_COOKIE, "1", settings.SESSION_COOKIE_AGE, samesite="Lax")
        elif "aceAsOne" in choices:
            response.delete_cookie(ACE_COOKIE, samesite="Lax")
    elif sent["from_browser"]:
        adopt_preferences(user, choices)
    elif not user.is_child:
        save_preferences(user, sent["person"] or user.pk, choices)
    else:
        _choose_as_child(request, user, sent["person"] or user.pk, choices)
    return response


def _choose_as_child(
    request: Request, child: User, person_id: int, choices: dict[str, bool]
) -> None:
    """What a child ticks for someone else on their screen holds on that page alone."""
    if person_id != child.pk:
        is_at_station = Seat.objects.filter(moved_by(child), user=person_id).exists()
        if not is_at_station and all(person.pk != person_id for person in on_this_device(child)):
            raise NotYourChild
    elif child.is_pupil:  # a class's leaders have no say in these
        save_preferences(child, person_id, choices)
    else:
        chosen = json.dumps(chosen_in(child.preferences) | choices)
        choose_for_now(request, child, "preferences", chosen)


def fate_of_browsers_choices(request: Request) -> str:
    """What the page does with any that it finds. A child's page leaves them for a grown-up."""
    user = current_user(request)
    if user is None or user.is_child:
        return ""
    return "adopt" if may_adopt(user) else "drop"
