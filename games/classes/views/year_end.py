"""The year's end, for the teacher who hands pupils on and for the one who takes them."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from games.classes.queries.pupils import open_handovers, pupils_of
from games.classes.services import year_end
from games.clubs.queries import classes_led_by, club_of_owner
from games.models.clubs import MAX_CLUB_NAME_LENGTH
from games.site.routes import slow
from games.site.views.shortcuts import (
    Request,
    cleaned,
    current_user,
    form_page,
    guesser_of,
    last_seen,
    origin_of,
    required_user,
)
from games.tables.display.context import link_to_send
from games.tools import limits, site_settings
from games.tools.codes import read_invitation
from games.tools.errors import BadInput, Refused


@form_page
def page(request: Request, club_id: int) -> HttpResponse:
    club, owner = club_of_owner(club_id, current_user(request)), required_user(request)
    if request.method == "POST":
        limits.TABLE_ACTIONS.spend(owner.pk)
        try:
            year_end.offer(club_id, owner, set(request.POST.getlist("pupil")))
        except BadInput as refusal:
            messages.error(request, str(refusal))
        return redirect("club-year-end", club_id)
    pupils = pupils_of(club)
    handovers = open_handovers().filter(club=club).prefetch_related("pupils__user").order_by("-pk")
    context = {
        "club": club,
        "pupils": pupils,
        "is_by_invitation": site_settings.is_by_invitation(),
        "seen": max((each.pk for each in pupils), default=0),
        "handovers": [
            (each, link_to_send(origin_of(request), "handover", each.code)) for each in handovers
        ],
    }
    return render(request, "classes/year_end.html", context)


@require_POST
def withdraw(request: Request, club_id: int, handover_id: int) -> HttpResponse:
    club_of_owner(club_id, current_user(request))
    year_end.withdraw(club_id, required_user(request), handover_id)
    return redirect("club-year-end", club_id)


@slow
@require_POST
def start_afresh(request: Request, club_id: int) -> HttpResponse:
    club_of_owner(club_id, current_user(request))
    try:
        if request.POST.get("sure") != "on":
            raise BadInput(_("Tick the box first. Nothing was changed."))
        year_end.start_afresh(club_id, required_user(request), last_seen(request, _("Players")))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("club-year-end", club_id)
    messages.success(request, _("The class is empty, and keeps its set-up. Paste the new list."))
    return redirect("club-players", club_id)


class ArrivalForm(forms.Form):
    club = forms.IntegerField(
        label=gettext_lazy("Class"), min_value=1, max_value=2**31 - 1, required=False
    )


@slow
@form_page
def arrival(request: Request, code: str) -> HttpResponse:
    """Its reader may be anyone, so it names no pupil."""
    guesser, code = guesser_of(request), read_invitation(code) or ""
    guesser.check()
    if (handover := open_handovers().filter(code=code).first()) is None:
        guesser.missed([code] if code else [])
        raise year_end.NoHandover
    user, name, refusal = current_user(request), request.POST.get("name", ""), None
    if request.method == "POST" and user:
        try:
            club_id = cleaned(ArrivalForm(request.POST))["club"]
            club, count = year_end.accept(code, user, club_id, name)
        except Refused as refused:
            refusal = refused
        else:
            done = ngettext(
                "%(count)s pupil has joined, with their history. Print a new QR card for them.",
                "%(count)s pupils have joined, with their history. Print new QR cards for them.",
                count,
            )
            messages.success(request, done % {"count": count})
            return redirect("club-players", club.pk)
    context = {
        "old": handover.club,
        "count": handover.pupils.count(),
        "classes": [each for each in classes_led_by(user) if each != handover.club] if user else [],
        "name": name,
        "longest_name": MAX_CLUB_NAME_LENGTH,
        "refusal": refusal,
    }
    return render(
        request, "classes/arrival.html", context, status=refusal.status if refusal else 200
    )
