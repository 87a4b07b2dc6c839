"""The front page, and the buttons that open a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.queries.tables.lobby import own_tables
from games.services.tables import hosting

from .common import current_user, user_or_new_guest

RESUMABLE_SHOWN = 2


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    resumable = own_tables(user)[:RESUMABLE_SHOWN] if user else []
    return render(request, "home/page.html", {"resumable": resumable})


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    return redirect(hosting.play_now(user_or_new_guest(request)))


@require_POST
def play_with_friends(request: HttpRequest) -> HttpResponse:
    return redirect(hosting.open_table(user_or_new_guest(request)))


@require_POST
def learn(request: HttpRequest) -> HttpResponse:
    return redirect(hosting.start_lesson(user_or_new_guest(request)))
