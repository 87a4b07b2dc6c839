"""A wrong tap at a counting level, from a page with no socket or with no scripts at all."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from games.display.counting import help_in_words
from games.errors import Refused
from games.models import Game
from games.models.first_taps import TRASH
from games.queries.people.sessions import login_of
from games.queries.tables.table import table_of
from games.rules.moves import DISCARD
from games.services.tables.moves import StaleMove, submit_tap
from games.services.tables.taps import placeable_number
from games.views.common import Request

from .base import refused

STEPS_OF_HELP = 2
_HELPED = "wrong_taps"  # in the session: a game's id, its version, and how many


def is_one(request: Request, game: Game) -> bool:
    """Whether a POST of the moves' form is a wrong tap, and no move."""
    if "move" not in request.POST:
        return "tap" in request.POST
    if request.POST["move"] != DISCARD or "helps_first" not in request.POST:
        return False
    view = table_of(game).view
    return bool(view and placeable_number(view)) and _so_far(request, game) < STEPS_OF_HELP


def answer(request: Request, game: Game) -> HttpResponse:
    sent = request.POST.get("tap", TRASH), request.POST.get("version")
    try:
        view = submit_tap(game.code, login_of(request), *sent)
    except StaleMove as stale:
        return HttpResponse(status=stale.status) if request.htmx else redirect(game)
    except Refused as refusal:
        return refused(request, game, refusal)
    if request.htmx:
        return HttpResponse(status=204)
    if view:
        count = _so_far(request, game) + 1
        request.session[_HELPED] = [game.pk, game.version, count]
        messages.info(request, help_in_words(view, count))
    return redirect(game)


def _so_far(request: Request, game: Game) -> int:
    *card, count = request.session.get(_HELPED, [0])
    return int(count) if card == [game.pk, game.version] else 0
