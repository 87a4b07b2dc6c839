"""What many views need to know about a request."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django_htmx.http import reswap
from django_htmx.middleware import HtmxDetails

from games import limits
from games.accounts.backend import BACKEND
from games.accounts.models import User
from games.guesses import Guesser
from games.services.people.guests import admit_guest
from games.services.people.languages import is_spoken


class Request(HttpRequest):
    """As a view gets it, once the middleware has run."""

    htmx: HtmxDetails
    LANGUAGE_CODE: str


def current_user(request: HttpRequest) -> User | None:
    """The account or guest, or None for a visitor."""
    return request.user if isinstance(request.user, User) else None


def is_child(request: HttpRequest) -> bool:
    user = current_user(request)
    return user is not None and user.is_child


def wants_remembering(request: HttpRequest) -> bool:
    """Today's pages ask for it. A program from the first release does not, and gets none."""
    return "remember" in request.POST


def user_or_new_guest(request: HttpRequest) -> User:
    if user := current_user(request):
        return user
    guest = admit_guest(network_of(request), chosen_language(request))
    # Logging in renews the CSRF token, which would break the visitor's other open pages.
    csrf_secret = request.META.get("CSRF_COOKIE")
    auth.login(request, guest, BACKEND)
    if csrf_secret:
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def chosen_language(request: HttpRequest) -> str:
    """What was picked in this browser, if anything. Its `Accept-Language` is no choice."""
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return language if is_spoken(language) else ""


def network_of(request: HttpRequest) -> str:
    return limits.network(request.META.get("REMOTE_ADDR", ""))


def person_or_network(request: HttpRequest) -> object:
    """Whom a limit counts against, on a page that visitors may use too."""
    return request.user.pk or network_of(request)


def guesser_of(request: HttpRequest) -> Guesser:
    if "CSRF_COOKIE" not in request.META:
        get_token(request)  # gives this browser a secret to be known by
    return Guesser(network_of(request), request.META["CSRF_COOKIE"])


def notice(message: str, status: int = 200) -> HttpResponse:
    """A passing message for an htmx request, which leaves the request's target alone."""
    html = render_to_string("_notice.html", {"message": message})
    return reswap(HttpResponse(html, status=status), "none")
