"""What every page's template is given."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.family.queries.members import groups_of
from games.people.views.sessions import banned_person
from games.tools.errors import BadInput

from .invitation_only import is_stranger
from .shortcuts import current_user, this_page, unchecked_origin

THEMES = ("light", "dark")


def frame(request: HttpRequest) -> dict[str, object]:
    theme = request.COOKIES.get("theme")
    return {
        "site_origin": unchecked_origin(request),
        "this_page": this_page(request),
        "theme": theme if theme in THEMES else "",
        "header_group": SimpleLazyObject(partial(_header_group, request)),
    }


def _header_group(request: HttpRequest) -> str:
    """The header has room for one: "clubs", or "family" for a family that has no use for them."""
    user = current_user(request) if hasattr(request, "user") else None  # an early error's page
    if request.path.startswith(reverse("household")):
        return "" if user and user.is_child else "family"
    if user is None or user.is_pupil:
        return "clubs"
    heads = groups_of(user)
    if None in heads or not (heads or user.is_child):
        return "clubs"
    return "" if user.is_child else "family"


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
