"""What every page's template is given."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.people.views.sessions import banned_person
from games.tools.errors import BadInput

from .invitation_only import is_stranger
from .shortcuts import this_page, unchecked_origin

THEMES = ("light", "dark")


def frame(request: HttpRequest) -> dict[str, object]:
    theme = request.COOKIES.get("theme")
    return {
        "site_origin": unchecked_origin(request),
        "this_page": this_page(request),
        "theme": theme if theme in THEMES else "",
    }


def admission(request: HttpRequest) -> dict[str, object]:
    # A ban turns someone into a visitor, who must not be left to wonder why.
    return {
        "is_banned": partial(banned_person, request),
        "is_stranger": partial(is_stranger, request),
    }


# Light or dark. The server sets the cookie, because Safari keeps a script's for only a week.


@require_POST
def choose_theme(request: HttpRequest) -> HttpResponse:
    theme = request.POST.get("theme")
    if theme not in THEMES:
        raise BadInput(_("Pick light or dark."))
    response = HttpResponse(status=204)
    response.set_cookie(
        "theme",
        theme,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response
