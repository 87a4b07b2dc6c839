"""The front page, and the buttons that open a table."""

import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import User
from games.classes.queries.pupils import pupil_home_of
from games.classes.views.tablets import PICKED_AT
from games.clubs.queries import out_of_class
from games.clubs.services import presence
from games.people.queries.household import is_due_name_offer
from games.site.views.shortcuts import current_user, user_or_new_guest
from games.tables.queries.quick_match import longest_wait
from games.tables.services import hosting

from . import services
from .queries import home_of

NOT_ME_SECONDS = 120


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user and user.is_pupil:
        return _pupil_home(request, user)
    mine = home_of(user, timezone.now()) if user else None
    if user and user.is_child:
        return render(request, "home/child.html", {"home": mine})
    wanted = longest_wait(user.pk if user else None)
    if user is None or mine is None or not any(mine):
        return render(request, "home/first_visit.html", {"wanted": wanted, "is_first_visit": True})
    context = {"home": mine, "wanted": wanted, "offers_name": is_due_name_offer(user)}
    return render(request, "home/mine.html", context)


def _pupil_home(request: HttpRequest, pupil: User) -> HttpResponse:
    home = pupil_home_of(pupil)
    if "waiting" in request.GET:  # the page's own refresh, which stands in for a socket
        lease = home.me.here_until
        is_due = lease is None or lease < timezone.now() + presence.PAGE_LEASE / 2
        if is_due and not out_of_class([request.session.session_key or ""]):
            presence.arrive(home.me.club_id, pupil)
        if home.round_table:
            return redirect("table:page", home.round_table.code)
    has_just_picked = time.time() - request.session.get(PICKED_AT, 0) < NOT_ME_SECONDS
    context = {"home": home, "has_just_picked": has_just_picked, "has_next_player": True}
    return render(request, "home/pupil.html", context)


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
