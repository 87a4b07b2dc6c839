"""/leaderboard/"""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display import boards
from games.models.standings import FIRST_RATING, PROVISIONAL_GAMES
from games.queries.results.daily_cap import DAILY_CAP
from games.queries.results.leaderboard import (
    Board,
    board_page,
    is_anyone_listed,
    liveliest_opponents,
)
from games.services.results.ratings import K
from games.views.common import Request, current_user
from games.views.people.pages import url_with_next

_RULES = {"cap": DAILY_CAP, "k": K, "start": int(FIRST_RATING), "provisional": PROVISIONAL_GAMES}


@require_safe
@never_cache
def leaderboard(request: Request) -> HttpResponse:
    now, viewer = timezone.now(), current_user(request)
    choices = boards.read_choices(request.GET)
    board = Board(**choices).settled()
    if "opponents" not in choices:
        board = board._replace(opponents=liveliest_opponents(board, viewer, now)).settled()
    shown = board_page(board, request.GET.get("page", ""), viewer, now)
    offers_filters = any(choices.values()) or shown.rows or is_anyone_listed()
    context = {
        "board": board,
        "shown": shown,
        "menus": boards.menus(board) if offers_filters else [],
        "query": boards.query(board),
        "sign_up_address": url_with_next("signup", boards.address(board)),
        "title": boards.title(board),
        "subtitle": boards.subtitle(board),
        "turns_over_at": boards.turns_over_at(board, now),
        "unit": boards.unit(board),
        "rules": _RULES,
    }
    template = (
        "results/leaderboard/_board.html" if request.htmx else "results/leaderboard/page.html"
    )
    return render(request, template, context)
