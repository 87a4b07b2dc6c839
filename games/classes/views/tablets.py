"""The cookie by which a pupils' browser is known between one login and the next."""

import json
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from games.accounts.models import User
from games.classes.queries.pupils import LESSON, Tablet
from games.classes.queries.stations import station_on
from games.classes.services import logins
from games.clubs.services import presence
from games.clubs.services.locking import lock_club
from games.models import PupilLogin, Station
from games.models.classes import SCHOOL_DAY
from games.people.queries.sessions import AT_STATION
from games.people.views import login_cards
from games.people.views.switching import Holder, log_in_afresh
from games.site.routes import Open, is_open
from games.site.views.shortcuts import current_user
from games.tools.write_locks import writing

COOKIE = f"{settings.TRASH_COOKIE_PREFIX}tablet"
STATION_COOKIE = f"{settings.TRASH_COOKIE_PREFIX}station"  # it outlasts the gate
_OLD_COOKIE = "tablet"  # tablets may still hold one, and so may another site on this host
# Where a pupil may have been when their login ended.
_PUPILS_PAGES = {
    "home",
    "table:page",
    "table:replay",
    "table:fair",
    "cup",
    "club",
    "clubs",
    "my-games",
}
_PAST_THE_GATE = {"station-about", "login"}


def tablet_of(request: HttpRequest) -> Tablet | None:
    stored = request.get_signed_cookie(COOKIE, None) or request.get_signed_cookie(_OLD_COOKIE, None)
    return Tablet(*json.loads(stored)) if stored else None


def new_tablet(club_id: int, door_code: str = "") -> Tablet:
    return Tablet(secrets.token_hex(16), club_id, door_code)


def set_cookie(response: HttpResponse, tablet: Tablet, *, for_good: bool = True) -> None:
    response.set_signed_cookie(
        COOKIE,
        json.dumps(tablet, separators=(",", ":")),
        max_age=settings.SESSION_COOKIE_AGE if for_good else LESSON,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def delete_cookie(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE)
    if request.get_signed_cookie(_OLD_COOKIE, None):
        response.delete_cookie(_OLD_COOKIE)
    return response


def station_of(request: HttpRequest) -> Station | None:
    key = request.COOKIES.get(STATION_COOKIE, "")
    return station_on(key) if key.isascii() and key.isalnum() else None


def faces_address(request: HttpRequest) -> str | None:
    """Where pupils take this browser, if it is theirs and nobody is on it."""
    if request.user.is_authenticated:
        return None
    if STATION_COOKIE in request.COOKIES:
        return reverse("station")
    return reverse("faces") if tablet_of(request) else None


class VacantTabletMiddleware(MiddlewareMixin):
    """A tablet that nobody is on leads to the faces, and leaves no child on the public pages."""

    def process_request(self, request: Any) -> None:
        request.is_on_station = STATION_COOKIE in request.COOKIES  # for templates

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match
        assert route is not None
        page = route.view_name
        # A child on the times tables can do the gate's sum, so past it a station has only a login.
        is_shut = not (page in _PAST_THE_GATE or is_open(route, Open.VACANT_DEVICES))
        if is_shut and STATION_COOKIE in request.COOKIES and not request.user.is_authenticated:
            return redirect("station")
        if request.method != "GET" or page not in _PUPILS_PAGES:
            return None
        if page == "home" and request.session.get(AT_STATION):
            return redirect("station")
        return redirect(address) if (address := faces_address(request)) else None


# Making a browser a pupil's, whoever has it now.


# In the session. Templates read the first, so it has no dot.
BY_CARD = "came_by_card"
PICKED_AT = "games.picked_at"


def switch(
    request: HttpRequest, holder: Holder, tablet: Tablet, admit: Callable[[], PupilLogin]
) -> HttpResponse:
    """If `admit` refuses, whoever has the browser keeps it."""
    before, csrf_secret = current_user(request), request.META.get("CSRF_COOKIE")
    # One transaction, so that an undo or a renewal finds either no login, or its session too.
    with locked_for(before, tablet.club_id):
        login = admit()
        log_in_afresh(request, login.membership.user)
        request.session.update({PICKED_AT: time.time()} if login.door_code else {BY_CARD: True})
        if login.door_code:
            request.session.set_expiry(SCHOOL_DAY)  # tomorrow the tablet is someone else's
        request.session.save()
        logins.note_session(login, request.session.session_key or "")
        if not login.may_be_at_home:
            presence.arrive(tablet.club_id, login.membership.user)
    holder.let_guests_go()
    if csrf_secret and (before is None or before.is_pupil):
        request.META["CSRF_COOKIE"] = csrf_secret  # or a second tap would be refused
    response = redirect("home")
    set_cookie(response, tablet)
    response.delete_cookie(login_cards.COOKIE)
    return response


@contextmanager
def locked_for(before: User | None, club_id: int) -> Iterator[None]:
    """Takes first what logging `before` out will need, or two tablets could wait for each other.

    A pupil may be leaving another club.
    """
    with writing():
        if before and before.classroom_id:
            for pk in sorted({before.classroom_id, club_id}):
                lock_club(pk)
        yield
