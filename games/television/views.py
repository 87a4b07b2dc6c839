"""The phone's page with the code, and the big screen's own."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.models import Game
from games.site.views.cookies import set_private_cookie
from games.site.views.idempotency import for_whole_device
from games.site.views.shortcuts import (
    Request,
    form_page,
    network_of,
    origin_of,
    user_or_new_guest,
)
from games.tables.display.context import link_to_send
from games.tables.display.screen import Screen
from games.tables.views.shortcuts import with_game
from games.tools import limits
from games.tools.errors import Refused

from . import services
from .display import viewer_of
from .queries import COOKIE, Sight, showing_from, showing_on, sight_of


@form_page
@with_game
def put_on(request: Request, game: Game) -> HttpResponse:
    if request.method == "POST":
        return _act(request, game)
    showing = showing_from(request.session.session_key)
    if request.htmx:  # the page asks whether the code that it shows is still good
        is_shown = showing and showing.code
        return HttpResponse(status=204) if is_shown else HttpResponseClientRefresh()
    address = link_to_send(origin_of(request), "television")
    context = {
        "game": game,
        "showing": showing,
        "is_here": showing and showing.game == game,
        "link": address,
        "address": address.partition("://")[2].rstrip("/"),
    }
    return render(request, "television/put_on.html", context)


def _act(request: Request, game: Game) -> HttpResponse:
    user = user_or_new_guest(request)
    limits.TABLE_ACTIONS.spend(user.pk)
    session_key = request.session.session_key or ""
    if "stop" in request.POST:
        services.stop(session_key)
        return redirect(game)
    if "here" in request.POST:
        return _paired(services.take(services.offer(game, user, session_key)) or "")
    showing = showing_from(session_key)
    if showing and showing.screen and "new" not in request.POST:
        services.move(session_key, game.pk)
    else:
        services.offer(game, user, session_key)
    return redirect("put-on-television", game.code)


@for_whole_device
@form_page
def screen(request: Request) -> HttpResponse:
    if request.method == "POST":
        return _pair_or_stop(request)
    if (sight := sight_of(showing_on(request.COOKIES))) is None:
        return render(request, "television/enter.html")
    context = {
        "table": _drawn(request, sight).whole(),
        "socket": reverse("screen", "games.television.live"),
    }
    return render(request, "television/screen.html", context)


@require_safe
@never_cache
def poll(request: Request) -> HttpResponse:
    """For a screen with no socket: the whole table, or nothing if it has that already."""
    if (sight := sight_of(showing_on(request.COOKIES))) is None:
        return HttpResponseClientRefresh()
    services.keep_up(sight)
    if request.GET.get("shown") == f"{sight.table.setup.code} {sight.table.revision}":
        return HttpResponse(status=204)
    return HttpResponse(_drawn(request, sight).update_from(None))


def _pair_or_stop(request: Request) -> HttpResponse:
    if "stop" in request.POST:
        if showing := showing_on(request.COOKIES):
            services.stop(showing.session_key)
        response = redirect("television")
        response.delete_cookie(COOKIE)
        return response
    try:
        return _paired(services.pair(request.POST.get("code", ""), network_of(request)))
    except Refused as refusal:
        context = {"problem": refusal}  # with an empty field, since a remote edits badly
        return render(request, "television/enter.html", context, status=refusal.status)


def _paired(key: str) -> HttpResponse:
    response = redirect("television")
    set_private_cookie(response, COOKIE, key, 2 * services.SHOWING_LASTS)
    return response


def _drawn(request: Request, sight: Sight) -> Screen:
    return Screen.of(sight.table, viewer_of(sight, origin_of(request), request.LANGUAGE_CODE))
