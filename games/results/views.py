"""The leaderboards, and an account's public page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Opponents
from games.models.results import FIRST_RATING, PROVISIONAL_GAMES
from games.results.services.ratings import K
from games.site.views.shortcuts import Request, current_user, url_with_next
from games.tables.display import describe

from . import display
from .display import rating_chart
from .queries import (
    DAILY_CAP,
    Leaderboard,
    find_player,
    history_page,
    is_anyone_listed,
    leaderboard_page,
    liveliest,
    rating_history,
    totals_of,
)
from .stars import STAR_BOARDS

_RULES = {"cap": DAILY_CAP, "k": K, "start": int(FIRST_RATING), "provisional": PROVISIONAL_GAMES}


@require_safe
@never_cache
def leaderboard(request: Request) -> HttpResponse:
    now, viewer = timezone.now(), current_user(request)
    choices = display.read_choices(request.GET)
    board = Leaderboard(**choices).settled()
    if "opponents" not in choices:
        boards = [board._replace(opponents=each).settled() for each in Opponents.values]
        of_stars = [] if any(choices.values()) else [Leaderboard(key) for key in STAR_BOARDS]
        board = liveliest(boards + of_stars, viewer, now)
    shown = leaderboard_page(board, request.GET.get("page", ""), viewer, now)
    offers_filters = any(choices.values()) or shown.rows or is_anyone_listed()
    context = {
        "board": board,
        "shown": shown,
        "menus": display.menus(board) if offers_filters else [],
        "query": display.query(board),
        "sign_up_address": url_with_next("signup", display.address(board)),
        "title": display.title(board),
        "subtitle": display.subtitle(board),
        "turns_over_at": display.turns_over_at(board, now),
        "unit": display.unit(board),
        "rules": _RULES,
    }
    template = (
        "results/leaderboard/_board.html" if request.htmx else "results/leaderboard/page.html"
    )
    return render(request, template, context)


@require_safe
@never_cache
def profile(request: Request, name: str) -> HttpResponse:
    player = find_player(name)
    history = history_page(player, current_user(request), request.GET.get("page", ""))
    games = [(game, describe.title(game)) for game in history]
    context = {"player": player, "history": history, "games": games}
    if request.htmx:
        return render(request, "results/profile/_history.html", context)
    rest = {
        "preview_title": _("%(name)s plays Trash") % {"name": player.username},
        "totals": totals_of(player),
        "chart": rating_chart(rating_history(player)),
    }
    return render(request, "results/profile/page.html", context | rest)
