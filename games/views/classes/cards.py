"""The sheet of cards, and the page that a card leads to."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.codes import qr_code
from games.display.context import link_to_send
from games.queries.classes.cards import card_token, pupil_of_card
from games.queries.classes.door import pupils_of
from games.queries.clubs.leaders import club_of_leader
from games.services.classes import cards
from games.views.common import Request, current_user
from games.views.once import for_whole_device
from games.views.people.pages import form_page
from games.views.people.switching import holder_of
from games.views.rounds.actions import leader_of
from games.views.way_back import origin_of

from . import tablets
from .switching import gate_for_family, switch

SCAN_LASTS_SECONDS = 3600


@require_safe
@never_cache
def sheet(request: Request, club_id: int) -> HttpResponse:
    club, origin = club_of_leader(club_id, current_user(request)), origin_of(request)
    limits.SHEETS.spend(request.user.pk)
    pupils = pupils_of(club)
    only = [each for each in pupils if str(each.user_id) == request.GET.get("pupil")]
    links = [(each, link_to_send(origin, "card", card_token(each))) for each in only or pupils]
    drawn = [(pupil, link, qr_code(link)) for pupil, link in links]
    context = {"club": club, "cards": drawn, "is_one": bool(only)}
    return render(request, "classes/cards.html", context)


@require_POST
def renew(request: Request, club_id: int, pupil_id: int | None = None) -> HttpResponse:
    leader = leader_of(request, club_id)
    limits.TABLE_ACTIONS.spend(leader.pk)
    if count := cards.renew(club_id, leader, pupil_id):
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


@for_whole_device
@form_page
def card(request: Request, token: str) -> HttpResponse:
    """No page stays at the card's own address, so Back never leads the next child to it."""
    if request.method == "POST" or pupil_of_card(token) is None:
        return _card_page(request, token)
    response = redirect("scanned-card")
    response.set_cookie(
        tablets.CARD_COOKIE,
        token,
        max_age=SCAN_LASTS_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@for_whole_device
@form_page
def scanned_card(request: Request) -> HttpResponse:
    if token := request.COOKIES.get(tablets.CARD_COOKIE):
        return _card_page(request, token)
    return gate_for_family(request) or render(request, "classes/scan.html")


def _card_page(request: Request, token: str) -> HttpResponse:
    """Only the POST logs in, so a scanner's or a chat app's preview does nothing."""
    if gate := gate_for_family(request):
        return gate
    pupil, holder = pupil_of_card(token), holder_of(request)
    if pupil is None:
        return render(request, "classes/scan.html", {"is_old_card": True}, status=410)
    is_face_shown = request.POST.get("pupil") in (None, str(pupil.user_id))
    if request.method == "POST" and is_face_shown and holder.lets_go(request):
        tablet = tablets.new_tablet(pupil.club_id)  # which knows no door, and no other pupil
        return switch(request, holder, tablet, lambda: cards.use_card(tablet, token))
    return render(request, "classes/card.html", {"membership": pupil, "holder": holder})
