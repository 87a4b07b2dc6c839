"""What many views need to know about a request."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path, reverse
from django.utils.crypto import salted_hmac
from django.utils.html import escape
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods
from django_htmx.http import reswap
from django_htmx.middleware import HtmxDetails

from games.accounts.backend import BACKEND
from games.accounts.models import User
from games.people.services.guests import admit_guest
from games.people.services.preferences import is_spoken
from games.site import services
from games.tools import limits, site_settings
from games.tools.errors import BadInput, NotAllowed, Refused
from games.tools.limits import Guesser
from games.words.sentences import as_name

View = Callable[..., HttpResponse]
Handler = Callable[[HttpRequest], HttpResponse]  # what a middleware wraps


class Request(HttpRequest):
    """As a view gets it, once the middleware has run."""

    htmx: HtmxDetails
    LANGUAGE_CODE: str


def current_user(request: HttpRequest) -> User | None:
    """The account or guest, or None for a visitor."""
    return request.user if isinstance(request.user, User) else None


def required_user(request: HttpRequest) -> User:
    if user := current_user(request):
        return user
    raise NotAllowed(_("Log in first."))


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
    made = services.claim_submission(fingerprint)
    if made and (guest := User.objects.filter(pk=made, is_guest=True, is_active=True).first()):
        return guest
    try:
        guest = admit()
    except Refused:
        services.release_submission(fingerprint)
        raise
    services.keep_reply([fingerprint], str(guest.pk))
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
    html = render_to_string("site/_notice.html", {"message": message})
    return reswap(HttpResponse(html, status=status), "none")


# What the account pages share: forms, refusals and the way back.


MAX_NEXT_LENGTH = 1000
# Nobody wants to be sent back to these routes, or to what lies below them.
_DOORWAYS = ("login", "signup", "logout", "forgot-password", "gate", "way-back")


def form_page(view: View) -> View:
    """A page that posts to itself, and that neither a cache nor an error report may keep."""
    methods = require_http_methods(["GET", "HEAD", "POST"])
    return sensitive_post_parameters()(never_cache(methods(view)))


def next_path(request: HttpRequest) -> str:
    """Where the person came from, if that is a page of this site."""
    home = reverse("home")
    asked = request.POST.get("next") or request.GET.get("next") or home
    origin = request.build_absolute_uri("/")
    path = f"/{asked.removeprefix(origin)}" if asked.startswith(origin) else asked
    is_ours = len(path) <= MAX_NEXT_LENGTH and own_address(path)
    return path if is_ours and not path.startswith(tuple(map(reverse, _DOORWAYS))) else home


def url_with_next(route: str, path: str) -> str:
    return reverse(route, query=None if path == reverse("home") else {"next": path})


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        field = str(next(iter(form.errors)))
        raise BadInput(
            _("That is not a choice for “%(field)s”. Nothing was changed.")
            % {"field": form[field].label}
        )
    return form.cleaned_data


def last_seen(request: HttpRequest, label: str) -> int | None:
    """The number of the newest thing that the page showed, if it says. `label` is for an error."""
    form = forms.Form(request.POST)
    form.fields["seen"] = forms.IntegerField(label=label, min_value=0, required=False)
    return cast(int | None, cleaned(form)["seen"])


def page(request: HttpRequest, name: str, status: int = 200, **context: Any) -> HttpResponse:
    context = {"next": next_path(request), **context}
    context |= {
        "log_in_address": url_with_next("login", context["next"]),
        "sign_up_address": url_with_next("signup", context["next"]),
        "forgot_address": url_with_next("forgot-password", context["next"]),
    }
    return render(request, f"people/{name}.html", context, status=status)


def with_name(sentence: str, name: str) -> SafeString:
    """Fills the hole `%(name)s` of a message or an error, as `as_name` would in a template."""
    return mark_safe(escape(sentence) % {"name": as_name(name)})


@contextmanager
def shown_at(form: forms.Form, field: str) -> Iterator[None]:
    """A service's objection to the input appears beside that field."""
    try:
        yield
    except BadInput as error:
        form.add_error(field, str(error))


# Which page of this site to lead someone back to.


LONGEST_ADDRESS = 2000
LONGEST_HOST = 260


def origin_of(request: HttpRequest) -> str:
    host = request.get_host()
    if len(host) > LONGEST_HOST:
        raise BadInput(_("That is not this site's address."))
    return f"{request.scheme}://{host}"


def origin_for_mail(request: HttpRequest) -> str:
    """Whoever asks for a mail must not choose where its link leads."""
    if settings.TRASH_ANSWERS_TO_ANY_ADDRESS:
        return str(site_settings.stored().origin)
    return settings.TRASH_PUBLIC_URL or origin_of(request)


def unchecked_origin(request: HttpRequest) -> str:
    """For what every page has, even the one that refuses an unknown host."""
    host = request.headers.get("Host") or request.META.get("SERVER_NAME", "")
    return f"{request.scheme}://{host}"


def own_address(address: str) -> str:
    """The address if it is a path on this site, or else nothing."""
    is_ours = (
        address.startswith("/")
        and address.isprintable()
        and len(address) <= LONGEST_ADDRESS
        and url_has_allowed_host_and_scheme(address, allowed_hosts=None)
    )
    return address if is_ours else ""


def page_above(path: str) -> str:
    """The page that a form's address belongs to, if it has one."""
    route = is_valid_path(path)
    if not route:
        return ""
    if "table" in route.namespaces:
        return reverse("table:page", args=[route.kwargs["code"]])
    if "club_id" in route.kwargs:
        return reverse("club", args=[route.kwargs["club_id"]])
    if "child_id" in route.kwargs:
        return reverse("child", args=[route.kwargs["child_id"]])
    if path.startswith(reverse("household")):
        return reverse("household")
    if route.url_name == "club-create":
        return reverse("clubs")
    return reverse("settings") if path.startswith(reverse("settings")) else ""


def this_page(request: HttpRequest) -> str:
    """Where to see this page again. The answer to a POST leads to the page that had the form."""
    if request.method in ("GET", "HEAD"):
        return request.get_full_path()
    came_from = own_address(
        request.headers.get("Referer", "").removeprefix(unchecked_origin(request))
    )
    return (
        page_above(request.path)
        or page_above(urlsplit(came_from).path)
        or came_from
        or reverse("home")
    )
