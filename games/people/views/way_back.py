"""The page behind "That's me", for someone with no password in a browser that is new to them."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path, reverse
from django.utils.translation import gettext as _

from games.family.services.cards import ask_for_cards
from games.people.queries.claims import Claim, claim_in
from games.people.queries.login_cards import is_linked
from games.site.views.shortcuts import (
    current_user,
    form_page,
    guesser_of,
    network_of,
    next_path,
    page,
)
from games.tools import limits

_PASTED_PATH = re.compile(r"/(?:card|device)/[\w-]+", re.ASCII | re.IGNORECASE)


@form_page
def way_back(request: HttpRequest) -> HttpResponse:
    claim = claim_of(request)
    if "link" in request.POST:
        found = _PASTED_PATH.search(request.POST["link"])
        if found and is_valid_path(path := f"{found[0].lower()}/"):
            return HttpResponseRedirect(path)
        problem = _("That is not a link for getting in. Copy all of it, and paste it here.")
        return way_back_page(request, claim, 422, link_problem=problem)
    if "ask" in request.POST:
        limits.ASKS_FOR_A_LINK.spend(network_of(request))
        seats = [claim.seat] if claim.seat else claim.seats
        ask_for_cards([seat.user_id for seat in seats if seat.user_id])
        told = _("Your family will see it on their home page, and can then send you your link.")
        messages.success(request, told)
        return HttpResponseRedirect(request.get_full_path())
    return way_back_page(request, claim)


def claim_of(request: HttpRequest) -> Claim:
    return claim_in(request.GET, current_user(request), request.COOKIES, guesser_of(request))


def address_after(request: HttpRequest, claim: Claim) -> str:
    if not claim.code:
        return next_path(request)
    query = {"seat": claim.seat.pk} if claim.seat else None
    return reverse("table:page", args=[claim.code], query=query)


def way_back_page(
    request: HttpRequest, claim: Claim, status: int = 200, **problems: str
) -> HttpResponse:
    game, seat, person = claim.game, claim.seat, claim.person
    shown = [each for each in claim.seats if claim.may_see and not each.is_child]
    return page(
        request,
        "way_back",
        status,
        next=address_after(request, claim),
        claim=claim,
        own_name=seat.shown_name(game) if game and seat and claim.may_see else "",
        choices=[(each, each.shown_name(game)) for each in shown] if game and not seat else [],
        may_ask=is_linked(person) if person else bool(claim.code and not claim.may_see),
        **problems,
    )
