"""A station's own screen: becoming one, the faces, and going on from a hand."""

from django.contrib import auth
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.classes.queries.pupils import pupils_of
from games.classes.queries.stations import players_at, station_by_code
from games.classes.services import stations
from games.models import Station, Status
from games.models.classes import SCHOOL_DAY
from games.people.queries.sessions import AT_STATION, CHILD_COOKIE
from games.people.views import login_cards
from games.people.views.login_cards import gate_for_family
from games.people.views.switching import Holder, holder_of, log_in_afresh
from games.site.views.cookies import set_private_cookie
from games.site.views.idempotency import for_whole_device
from games.site.views.shortcuts import Request, current_user, form_page, guesser_of
from games.tools.codes import read_door_code
from games.tools.errors import Refused
from games.words.sentences import listed_names

from . import tablets
from .tablets import STATION_COOKIE, locked_for, station_of


@for_whole_device
@form_page
def claim(request: Request, code: str) -> HttpResponse:
    if gate := gate_for_family(request):
        return gate
    guesser, code = guesser_of(request), read_door_code(code)
    guesser.check()
    if (station := station_by_code(code)) is None:
        if station_of(request):  # Back, or a second tap
            return redirect("station")
        guesser.missed([code] if code else [])
        return render(request, "classes/station/ended.html", {"is_link": True}, status=410)
    holder = holder_of(request)
    if request.method != "POST" or not holder.lets_go(request):
        return render(request, "classes/station/claim.html", {"station": station, "holder": holder})
    station = stations.claim(code)
    auth.logout(request)
    holder.let_guests_go()
    response = tablets.delete_cookie(request, redirect("station"))
    set_private_cookie(
        response, STATION_COOKIE, station.tablet, station.ends_at - station.created_at
    )
    response.delete_cookie(login_cards.COOKIE)
    return response


@for_whole_device
@form_page
def faces(request: Request) -> HttpResponse:
    if gate := gate_for_family(request):
        return gate
    if (station := station_of(request)) is None:
        response = render(request, "classes/station/ended.html", status=410)
        response.delete_cookie(STATION_COOKIE)
        return response
    holder, refusal = holder_of(request), None
    if request.method == "POST" and holder.lets_go(request):
        try:
            return _begin_turn(request, station, holder)
        except Refused as refused:
            refusal = refused
    pupils, called = pupils_of(station.club), station.called.split()
    is_in_turn = station.game and station.game.status != Status.ABORTED
    playing = players_at(station) if is_in_turn and _has_its_login(request, station) else []
    wanted = [each for each in pupils if str(each.user_id) in called]
    context = {
        "station": station,
        "pupils": pupils,
        "called": wanted,
        "names": wanted and listed_names([each.user.familiar_name for each in wanted]),
        "playing": [each for each in pupils if each.user_id in playing],
        "holder": holder,
        "refusal": refusal,
    }
    status = refusal.status if refusal else 200
    response = render(request, "classes/station/faces.html", context, status=status)
    if current_user(request) is None:
        set_private_cookie(response, CHILD_COOKIE, "1")  # other pages are behind the gate
    return response


def _has_its_login(request: Request, station: Station) -> bool:
    return request.user.is_authenticated and station.session_key == request.session.session_key


def _begin_turn(request: Request, station: Station, holder: Holder) -> HttpResponse:
    before, csrf_secret = current_user(request), request.META.get("CSRF_COOKIE")
    # One transaction, so that ending the station finds either no turn, or its session too.
    with locked_for(before, station.club_id):
        game, first = stations.begin_turn(station, request.POST.getlist("pupil"))
        log_in_afresh(request, first)
        request.session[AT_STATION] = True
        request.session.set_expiry(SCHOOL_DAY)
        request.session.save()
        stations.note_session(station, request.session.session_key or "")
    holder.let_guests_go()
    if csrf_secret and (before is None or before.is_pupil):
        request.META["CSRF_COOKIE"] = csrf_secret  # or a second tap would be refused
    return redirect(game)


@for_whole_device
@require_POST
def go_on(request: Request) -> HttpResponse:
    station = station_of(request)
    if station and _has_its_login(request, station):
        if game := stations.go_on(station, request.POST.get("after", "")):
            return redirect(game)
        auth.logout(request)
    elif station and "leave" in request.POST:  # a grown-up has left it alone
        auth.logout(request)
    return redirect("station")


@require_safe
@never_cache
def about(request: Request) -> HttpResponse:
    """For a grown-up who has passed the gate. The tablet stays a station."""
    if station := station_of(request):
        return render(request, "classes/station/about.html", {"station": station})
    return redirect("home")
