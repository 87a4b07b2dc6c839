"""A pupil's ways in: the door with its faces, and the login cards."""

from django.contrib import auth, messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.accounts.models import User
from games.classes.display import door_link
from games.classes.queries.pupils import (
    Tablet,
    club_at_door,
    faces_for,
    is_open_to,
    pupils_of,
)
from games.classes.queries.stations import station_by_code
from games.classes.services import logins
from games.clubs.queries import club_of_leader
from games.clubs.views import club_and_leader
from games.models import Club, Membership
from games.people.queries.login_cards import login_card_token
from games.people.views.login_cards import gate_for_family
from games.people.views.switching import holder_of
from games.rounds.views.board import board_action
from games.site.routes import slow
from games.site.views.idempotency import for_whole_device
from games.site.views.shortcuts import Request, current_user, form_page, guesser_of, origin_of
from games.tables.display.context import link_to_send
from games.tools import limits
from games.tools.codes import qr_code, read_door_code, spaced
from games.tools.errors import Refused

from . import tablets
from .tablets import switch

# The page of faces, from a door's code or from a tablet that is being passed on.


@for_whole_device
@form_page
def door(request: Request, code: str) -> HttpResponse:
    if gate := gate_for_family(request):
        return gate
    guesser, code = guesser_of(request), read_door_code(code)
    guesser.check()
    club = club_at_door(code)
    if club is None and station_by_code(code):  # one box takes either kind of code
        return redirect("station-claim", spaced(code))
    if club is None:
        guesser.missed([code] if code else [])
        return _no_faces(request, is_shut=True)
    known = tablets.tablet_of(request)
    tablet = Tablet(known.key, club.pk, code) if known else tablets.new_tablet(club.pk, code)
    response = _faces(request, club, tablet)
    # Known before its first tap, so that a tap whose reply is lost leaves no face taken.
    if request.method == "GET" and tablet != known and (known or current_user(request) is None):
        tablets.set_cookie(response, tablet, for_good=known is not None)
    return response


@for_whole_device
@form_page
def faces(request: Request) -> HttpResponse:
    if gate := gate_for_family(request):
        return gate
    if "code" in request.GET:
        code = read_door_code(request.GET["code"])
        return redirect("door", spaced(code)) if code else _no_faces(request, is_shut=True)
    tablet = tablets.tablet_of(request)
    club = Club.objects.filter(pk=tablet.club_id).first() if tablet else None
    if not (tablet and club and is_open_to(club, tablet)) and tablets.station_of(request):
        return redirect("station")
    return _faces(request, club, tablet) if tablet and club else _no_faces(request)


@require_POST
def next_player(request: Request) -> HttpResponse:
    user = current_user(request)
    if user is None or user.classroom_id is None:
        return redirect("home")
    if "mistake" in request.POST:
        logins.leave(user, request.session.session_key or "", was_mistake=True)
    auth.logout(request)
    response = redirect("faces")
    tablets.set_cookie(
        response, tablets.tablet_of(request) or tablets.new_tablet(user.classroom_id)
    )
    return response


def _faces(request: Request, club: Club, tablet: Tablet) -> HttpResponse:
    holder, refusal = holder_of(request), None
    if request.method == "POST" and holder.lets_go(request):
        try:
            pupil_id = request.POST.get("pupil", "")
            return switch(request, holder, tablet, lambda: logins.pick(tablet, pupil_id))
        except Refused as refused:
            refusal = refused
            club.refresh_from_db()
    offered, is_open = faces_for(club, tablet), is_open_to(club, tablet)
    if not (offered or is_open):
        return _no_faces(request)
    context = {
        "club": club,
        "faces": offered,
        "is_open": is_open,
        "holder": holder,
        "refusal": refusal,
    }
    return render(request, "classes/faces.html", context, status=refusal.status if refusal else 200)


def _no_faces(request: Request, *, is_shut: bool = False) -> HttpResponse:
    if request.htmx:
        return HttpResponseClientRefresh()
    return render(
        request, "classes/scan.html", {"is_shut": is_shut}, status=410 if is_shut else 200
    )


# The sheet of cards, and the page that a card leads to.


@slow
@require_safe
@never_cache
def card_sheet(request: Request, club_id: int) -> HttpResponse:
    club, origin = club_of_leader(club_id, current_user(request)), origin_of(request)
    limits.SHEETS.spend(request.user.pk)
    pupils = pupils_of(club)
    only = [each for each in pupils if str(each.user_id) == request.GET.get("pupil")]
    links = [
        (each, link_to_send(origin, "card", login_card_token(each))) for each in only or pupils
    ]
    drawn = [(pupil, link, qr_code(link)) for pupil, link in links]
    context = {"club": club, "cards": drawn, "is_one": bool(only)}
    return render(request, "classes/cards.html", context)


@require_POST
def renew_cards(request: Request, club_id: int, pupil_id: int | None = None) -> HttpResponse:
    _club, leader = club_and_leader(request, club_id)
    limits.TABLE_ACTIONS.spend(leader.pk)
    if count := logins.renew_cards(club_id, leader, pupil_id):
        done = ngettext(
            "%(count)d card is new. Print it: the old one no longer works.",
            "%(count)d cards are new. Print them: the old ones no longer work.",
            count,
        )
        messages.success(request, done % {"count": count})
    else:
        messages.error(request, _("There is no card to renew."))
    response = redirect("club-cards", club_id)
    if count and pupil_id:
        response["Location"] += f"?pupil={pupil_id}"
    return response


def card_page(request: Request, pupil: Membership, token: str) -> HttpResponse:
    holder = holder_of(request)
    is_face_shown = request.POST.get("pupil") in (None, str(pupil.user_id))
    if request.method == "POST" and is_face_shown and holder.lets_go(request):
        tablet = tablets.new_tablet(pupil.club_id)  # which knows no door, and no other pupil
        return switch(request, holder, tablet, lambda: logins.use_login_card(tablet, token))
    return render(request, "classes/card.html", {"membership": pupil, "holder": holder})


# The leaders' side of the door.


@board_action
def open_door(request: Request, club_id: int, leader: User) -> None:
    logins.open_door(club_id, leader)


@board_action
def close_door(request: Request, club_id: int, leader: User) -> None:
    logins.close_door(club_id, leader)


@board_action
def bring_in(request: Request, club_id: int, leader: User, pupil_id: int | None = None) -> None:
    logins.bring_in(club_id, leader, pupil_id)


@board_action
def undo_pick(request: Request, club_id: int, leader: User, pupil_id: int) -> None:
    logins.undo_pick(club_id, leader, pupil_id)


@require_safe
@cache_control(private=True, no_store=True)
def door_picture(request: Request, club_id: int) -> HttpResponse:
    link = door_link(origin_of(request), club_of_leader(club_id, current_user(request)))
    if not link:
        raise Http404
    return HttpResponse(qr_code(link), content_type="image/svg+xml")
