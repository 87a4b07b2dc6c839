"""What many views need to know about a request."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django_htmx.http import reswap
from django_htmx.middleware import HtmxDetails

from games import limits
from games.accounts.backend import BACKEND
from games.accounts.models import User
from games.errors import Refused
from games.guesses import Guesser
from games.services.people.guests import admit_guest
from games.services.people.languages import is_spoken
from games.services.site import submissions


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


def user_or_new_guest(request: HttpRequest, check: Callable[[], None] = lambda: None) -> User:
    """`check` may refuse before a guest is made for nothing."""
    if user := current_user(request):
        return user

    def admit() -> User:
        check()
        return admit_guest(network_of(request), chosen_language(request))

    guest = _once_a_page(request, admit)
    # Logging in renews the CSRF token, which would break the visitor's other open pages.
    csrf_secret = request.META.get("CSRF_COOKIE")
    auth.login(request, guest, BACKEND)
    if csrf_secret:
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def _once_a_page(request: HttpRequest, admit: Callable[[], User]) -> User:
    """A visitor's page makes one guest, however many forms it sends before the cookie comes."""
    page = request.COOKIES.get(settings.CSRF_COOKIE_NAME), request.POST.get("form_key")
    if not all(page):
        return admit()
    fingerprint = salted_hmac("games.new-guest", repr(page), algorithm="sha256").hexdigest()
    made = submissions.claim(fingerprint)
    if made and (guest := User.objects.filter(pk=made, is_guest=True, is_active=True).first()):
        return guest
    try:
        guest = admit()
    except Refused:
        submissions.release(fingerprint)
        raise
    submissions.keep_reply([fingerprint], str(guest.pk))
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
