"""What every page's template is given."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.models import User
from games.family.queries.members import groups_of
from games.people.views.sessions import banned_person
from games.tools import site_settings
from games.tools.errors import BadInput

from .invitation_only import is_stranger
from .shortcuts import Handler, current_user, this_page, unchecked_origin

THEMES = ("light", "dark")


def frame(request: HttpRequest) -> dict[str, object]:
    theme = request.COOKIES.get("theme")
    return {
        "site_origin": unchecked_origin(request),
        "this_page": this_page(request),
        "theme": theme if theme in THEMES else "",
        "header_groups": SimpleLazyObject(partial(_header_groups, request)),
        "offers_account": partial(_offers_account, request),
    }


def in_the_sites_zone(get_response: Handler) -> Handler:
    """Middleware."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(site_settings.time_zone()):
            return get_response(request)

    return middleware


def _reader(request: HttpRequest) -> User | None:
    return current_user(request) if hasattr(request, "user") else None  # an early error's page


def _offers_account(request: HttpRequest) -> bool:
    """The pages for logging in and signing up lead to each other by themselves."""
    user = _reader(request)
    has_no_use = user and (user.is_child or not user.is_guest)
    return not has_no_use and request.path not in (reverse("login"), reverse("signup"))


def _header_groups(request: HttpRequest) -> list[str]:
    """Out of "clubs", "classes" and "family". A phone's row has room only for the first."""
    user = _reader(request)
    if is_stranger(request):
        return []
    groups = groups_of(user) if user and not user.is_pupil else set()
    if user and user.is_child:
        return ["classes"] if user.is_pupil else ["clubs"] if groups - {"family"} else []
    others = groups - {"family"}
    own = "classes" if others == {"classes"} else "clubs"
    # A family alone has no use for the word "club".
    if request.path.startswith(reverse("household")) or groups == {"family"}:
        return ["family", own] if others else ["family"]
    return [own, "family"] if "family" in groups else [own]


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
