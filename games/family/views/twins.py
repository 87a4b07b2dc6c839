"""Two records of one person: choosing them, the preview, and the join."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.clubs.queries import names_in_club
from games.family.queries.members import NotYourFamily, looked_after_by
from games.family.services.twins import join_twins, twins_of
from games.people.queries.scores import Total, scores_of
from games.people.views.settings import confirmation
from games.site.routes import slow
from games.site.views.shortcuts import Request, current_user, form_page, with_name
from games.tools.errors import Refused


class PairForm(forms.Form):
    keep = forms.IntegerField(min_value=1, max_value=2**31 - 1)
    other = forms.IntegerField(min_value=1, max_value=2**31 - 1)


@slow
@form_page
def same_person(request: Request) -> HttpResponse:
    if (parent := current_user(request)) is None:
        raise NotYourFamily
    pair, status = PairForm(request.GET), 200
    people = list(looked_after_by(parent))
    names = names_in_club(people)  # which numbers namesakes, as the family's page does
    context: dict[str, Any] = {"pair": pair}
    if pair.is_valid():
        ids = pair.cleaned_data["keep"], pair.cleaned_data["other"]
        try:
            twins, form = twins_of(parent, *ids), confirmation(request, parent)
            if not form.is_valid():
                kept, other = scores_of(twins)
                both = Total(kept.person, kept.wins + other.wins, kept.games + other.games)
                records = [(score, names[score.person.pk]) for score in (kept, other)]
                records.append((both, kept.person.familiar_name))
                context = {"kept": kept, "other": other, "records": records, "form": form}
                return render(request, "family/twins_preview.html", context)
            name = join_twins(parent, *ids).familiar_name
            messages.success(request, with_name(_("%(name)s has one record now."), name))
            return redirect("household")
        except Refused as refusal:
            context["problem"], status = refusal, refusal.status
    context["records"] = [(score, names[score.person.pk]) for score in scores_of(people)]
    return render(request, "family/twins.html", context, status=status)
