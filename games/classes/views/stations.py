"""A leader's page of stations."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from games.classes.queries.stations import stations_of
from games.classes.services import stations
from games.clubs.views import club_and_leader
from games.models import Station
from games.site.views.shortcuts import Request, cleaned, form_page, origin_of
from games.tables.display.context import link_to_send
from games.tools import limits
from games.tools.codes import qr_code, spaced
from games.tools.errors import Refused

LENGTHS = {
    1: gettext_lazy("A day"),
    7: gettext_lazy("A week"),
    stations.TERM_DAYS: gettext_lazy("A term"),
}


class StationForm(forms.Form):
    hands = forms.IntegerField(
        label=gettext_lazy("Hands in a turn"), min_value=1, max_value=stations.MOST_HANDS
    )
    days = forms.IntegerField(
        label=gettext_lazy("For how long"), min_value=1, max_value=stations.TERM_DAYS
    )


@form_page
def page(request: Request, club_id: int) -> HttpResponse:
    club, leader = club_and_leader(request, club_id)
    if request.method == "POST":
        limits.TABLE_ACTIONS.spend(leader.pk)
        try:
            stations.open_station(club_id, leader, **cleaned(StationForm(request.POST)))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("club-stations", club_id)
    limits.SHEETS.spend(leader.pk)
    context = {
        "club": club,
        "stations": [(each, *_way_in(request, each)) for each in stations_of(club)],
        "hands": range(1, stations.MOST_HANDS + 1),
        "lengths": LENGTHS.items(),
    }
    return render(request, "classes/stations.html", context)


def _way_in(request: Request, station: Station) -> tuple[str, str]:
    """Its link and that link's QR code, until a tablet has used them."""
    if not station.code:
        return "", ""
    link = link_to_send(origin_of(request), "station-claim", spaced(station.code))
    return link, qr_code(link)


@require_POST
def end(request: Request, club_id: int, station_id: int) -> HttpResponse:
    _club, leader = club_and_leader(request, club_id)
    stations.end_station(club_id, leader, station_id)
    messages.success(request, _("That station has ended."))
    return redirect("club-stations", club_id)


@require_POST
def call_first(request: Request, club_id: int) -> HttpResponse:
    _club, leader = club_and_leader(request, club_id)
    if stations.call_first(club_id, leader, set(request.POST.getlist("pupil"))):
        messages.success(request, _("The stations will call them next."))
    return redirect("club-report", club_id)
