"""The front page, and the buttons that open a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.classes.views.entry import pupil_home
from games.people.queries.household import is_due_name_offer
from games.site.views.shortcuts import current_user, user_or_new_guest
from games.tables.services import hosting

from . import services
from .queries import home_of


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user and user.is_pupil:
        return pupil_home(request, user)
    mine = home_of(user, timezone.now()) if user else None
    if user is None or mine is None or not (any(mine) or user.is_child):
        return render(request, "home/first_visit.html")
    context = {"home": mine, "offers_name": is_due_name_offer(user)}
    return render(request, "home/child.html" if user.is_child else "home/mine.html", context)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    return redirect(hosting.play_now(user_or_new_guest(request)))


@require_POST
def play_again(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user is None:
        return redirect("home")
    return redirect("table:page", services.play_again(user, request.POST.get("game", "")))


@require_POST
def play_with_friends(request: HttpRequest) -> HttpResponse:
    user = user_or_new_guest(request)
    return redirect(hosting.open_table(user, **hosting.last_choices(user)))


@require_POST
def learn(request: HttpRequest) -> HttpResponse:
    return redirect(hosting.start_lesson(user_or_new_guest(request)))
