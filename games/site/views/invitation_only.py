"""Keeps strangers out of a site that is by invitation only: docs/running/invitation-only.md."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import ResolverMatch, is_valid_path, reverse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.clubs.services.membership import follow_invitation
from games.models import Club, Game
from games.people.views.sessions import banned_person
from games.site import signals
from games.site.queries import PASS_COOKIE, PASS_LASTS, is_closed_by_a_ban, is_let_in, pass_from
from games.site.routes import Open, is_open
from games.tables.queries.lookup import look_up
from games.tools import site_settings
from games.tools.codes import read_invitation
from games.tools.errors import NotAllowed, Refused

from .cookies import set_private_cookie
from .errors import refusal_page, way_back_to_table
from .shortcuts import Request, current_user, guesser_of, next_path

_ADMIN_LOGIN = {"admin:index", "admin:login"}
# Not what a page asks for by itself, or a tab that was left open would undo a logout.
GIVE_A_PASS = {"table:page", "table:claim", "table:replay", "club-invitation", "signup"}

_NEW_PASS = "games.new_pass"  # in a request's META
_IS_LET_IN = "games.is_let_in"
_PASTED_PATH = re.compile(r"https?://[^/\s]+(/[\w/:.-]*/)", re.ASCII)


def is_stranger(request: HttpRequest) -> bool:
    if not site_settings.is_by_invitation() or request.META.get(_NEW_PASS):
        return False
    if _IS_LET_IN not in request.META:
        user = current_user(request) if hasattr(request, "user") else None  # an early error's page
        request.META[_IS_LET_IN] = is_let_in(user, request.COOKIES)
    return not request.META[_IS_LET_IN]


class InvitationOnlyMiddleware(MiddlewareMixin):
    def process_view(self, request: Request, *view: Any) -> HttpResponse | None:
        route = request.resolver_match
        assert route is not None
        is_for_strangers = is_open(route, Open.STRANGERS) or route.view_name in _ADMIN_LOGIN
        if is_for_strangers or not is_stranger(request):
            return None
        if banned_person(request):
            return _turn_away(request)
        if route.view_name == "join-by-code":
            return _follow(request, request.GET.get("code", "").replace("\0", ""))
        try:
            return None if _holds_link(request, route) else _turn_away(request)
        except Refused as refusal:
            return _turn_away(request, refusal)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not site_settings.is_by_invitation():
            return response
        response["X-Robots-Tag"] = "noindex"
        new_pass = request.META.get(_NEW_PASS)
        if (new_pass or PASS_COOKIE in request.COOKIES) and current_user(request):
            response.delete_cookie(PASS_COOKIE)  # so that logging out leaves a stranger
        elif new_pass:
            set_private_cookie(response, PASS_COOKIE, new_pass, PASS_LASTS)
        return response


def _holds_link(request: Request, route: ResolverMatch) -> bool:
    """Whether the address is an invitation. A wrong one is refused, and counts as a guess."""
    is_sign_up = route.view_name == "signup"
    # A chat app may hand this page to another browser, which has only its way back to show.
    link = is_valid_path(urlsplit(next_path(request)).path) if is_sign_up else route
    linked = _linked(request, link) if link else None
    if linked is not None and route.view_name in GIVE_A_PASS:
        request.META[_NEW_PASS] = pass_from(linked)
    return not is_stranger(request) if is_sign_up else linked is not None


def _linked(request: Request, route: ResolverMatch) -> Club | Game | None:
    if route.namespace == "table":
        game = look_up(route.kwargs["code"], guesser_of(request), None)
        return None if is_closed_by_a_ban(game.code) else game
    if route.view_name == "club-invitation":
        return follow_invitation(route.kwargs["invitation"], guesser_of(request))
    return None


def _follow(request: Request, typed: str) -> HttpResponse:
    """A stranger has one box, for any code or link that they were given."""
    if not typed.strip():
        return _welcome(request, 200)
    pasted = _PASTED_PATH.search(typed)
    route = pasted and is_valid_path(pasted[1])
    if pasted and route and (is_open(route, Open.LINK_HOLDERS) or route.view_name == "table:claim"):
        return HttpResponseRedirect(pasted[1])
    if address := signals.code_typed.answer(typed=typed):
        return HttpResponseRedirect(address)
    try:
        if read_invitation(typed):
            club = follow_invitation(typed, guesser_of(request))
            return redirect("club-invitation", club.invitation)
        return redirect(look_up(typed, guesser_of(request), None))
    except Refused as refusal:
        return _welcome(request, refusal.status, typed=typed, problem=str(refusal))


def _turn_away(request: Request, refusal: Refused | None = None) -> HttpResponse:
    if request.htmx:
        response = refusal_page(request, refusal or NotAllowed(_("This site is by invitation.")))
        if refusal is None:
            response["HX-Refresh"] = "true"  # to take what the page shows off the screen
        return response
    if refusal:
        way_back = way_back_to_table(request, refusal)
        return _welcome(request, refusal.status, problem=str(refusal), way_back=way_back)
    return _welcome(request, 200 if request.path == reverse("home") else NotAllowed.status)


def _welcome(request: Request, status: int, **context: str) -> HttpResponse:
    # The page has its own way to log in.
    response = render(
        request, "site/stranger.html", {**context, "offers_account": False}, status=status
    )
    add_never_cache_headers(response)
    return response
