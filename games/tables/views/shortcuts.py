"""What every view of a table shares: finding it by its code, and answering a form."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.accounts.models import User
from games.models import Game, Seat
from games.people.queries.guest_merge import offer_to
from games.people.queries.sessions import login_of
from games.people.views.guest_merge import GUEST_ON_OFFER
from games.site.views.shortcuts import (
    Request,
    View,
    current_user,
    guesser_of,
    notice,
    origin_of,
    url_with_next,
)
from games.tables.display.viewer import Viewer
from games.tables.queries.lookup import look_up
from games.tables.services import presence
from games.tools import limits
from games.tools.codes import read_code
from games.tools.errors import KeptOut, NoSuchTable, NotAllowed, Refused


def with_game(view: View) -> View:
    """Calls the view with the Game in place of its code, however carelessly that was typed."""

    @wraps(view)
    @never_cache
    def found(request: Request, code: str, **rest: Any) -> HttpResponse:
        try:
            game = look_up(code, guesser_of(request), current_user(request))
        except (NoSuchTable, KeptOut):
            if request.method == "GET" and not request.htmx and _waits_for_keep(request, code):
                return redirect(url_with_next("keep", request.path))
            raise
        if game.code != code and request.method == "GET":
            assert request.resolver_match is not None
            route = request.resolver_match.view_name
            tidied = reverse(route, kwargs={"code": game.code, **rest}, query=request.GET)
            return HttpResponsePermanentRedirect(tidied)
        return view(request, game, **rest)

    return found


def _waits_for_keep(request: Request, code: str) -> bool:
    """Whether it is the table of the guest who has just logged in here, and is not kept yet."""
    user, guest_id = current_user(request), request.session.get(GUEST_ON_OFFER)
    offer = offer_to(user, guest_id) if user and guest_id else None
    theirs = Q(user=guest_id) | Q(user__guardian=guest_id)
    return bool(offer and Seat.objects.filter(theirs, game__code=read_code(code)).exists())


def table_action(action: Callable[..., HttpResponse | None]) -> View:
    """A POST that leads back to the table, with the reason if it is refused."""

    @wraps(action)
    def answered(request: Request, game: Game, **rest: Any) -> HttpResponse:
        try:
            if request.user.pk:
                limits.TABLE_ACTIONS.spend(request.user.pk)
            if response := action(request, game, **rest):
                return response
        except Refused as refusal:
            return refused(request, game, refusal)
        # The change itself reaches an open page by its socket, or by its next poll.
        return HttpResponse(status=204) if request.htmx else redirect(game)

    return require_POST(with_game(answered))


def refused(request: Request, game: Game, refusal: Refused) -> HttpResponse:
    if request.htmx:
        return notice(str(refusal), refusal.status)
    messages.error(request, str(refusal))
    return redirect(game)


def player(request: Request) -> User:
    if user := current_user(request):
        return user
    raise NotAllowed(_("You have no seat at this table."))


def mark_present(request: Request, game: Game) -> None:
    """For someone who has no socket to show that they are here."""
    if user := current_user(request):
        presence.seen_on_page(game.pk, user, timezone.now())


def viewer_of(request: Request) -> Viewer:
    return Viewer.of(login_of(request), origin_of(request), request.COOKIES, request.LANGUAGE_CODE)
