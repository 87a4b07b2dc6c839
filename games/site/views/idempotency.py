"""A form acts once, and only for the person whom its page was drawn for.

Every page has a key, `PERSON.RANDOM`, which each of its forms sends along. A POST with no key, from
a program, passes through untouched.
"""

import json
import logging
import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import auth
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.template.backends.utils import csrf_input
from django.utils.crypto import salted_hmac
from django.utils.html import format_html

from games.people.queries.sessions import SHARED_TABLE
from games.site import services
from games.tools.errors import Unavailable

from .errors import out_of_date, refusal_page
from .shortcuts import Request

logger = logging.getLogger(__name__)

FIELD = "form_key"
# Sent by a form whose repeat does no harm, so that nothing need be stored for it.
MAY_REPEAT = "may_repeat"
VISITOR = "0"

_View = TypeVar("_View", bound=Callable[..., HttpResponse])


def page_key(request: HttpRequest) -> str:
    random = request.META.setdefault("games.page_key", secrets.token_urlsafe(12))
    return f"{_person(request)}.{random}"


def form_fields(request: HttpRequest) -> str:
    """The hidden fields of every form that posts."""
    key = format_html('<input type="hidden" name="{}" value="{}">', FIELD, page_key(request))
    return _csrf_field(request) + key


def _csrf_field(request: HttpRequest) -> str:
    """Masked once for each secret, since that asks the system for 32 random numbers."""
    secret, field = request.META.get("games.csrf_field", (None, ""))
    if not field or secret != request.META.get("CSRF_COOKIE"):
        field = csrf_input(request)
        request.META["games.csrf_field"] = request.META["CSRF_COOKIE"], field
    return str(field)


def for_whole_device(view: _View) -> _View:
    """For a form that does the same whichever of the household its page was drawn for."""
    view.serves_whole_device = True  # type: ignore[attr-defined]
    return view


def changed_nothing(response: HttpResponse) -> HttpResponse:
    """Such a reply is not kept for a repeat, so what it quotes from the form is never stored."""
    response.changed_nothing = True  # type: ignore[attr-defined]
    return response


class IdempotencyMiddleware:
    """It stands outside sessions and CSRF, so that the reply which it keeps has their cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if request.method != "POST" or not browser or not request.POST.get(FIELD):
            return self.get_response(request)
        if MAY_REPEAT in request.POST:
            return self.get_response(request)
        fingerprint = _fingerprint(request, request.COOKIES)
        try:
            if reply := services.claim_submission(fingerprint):
                return _unpacked(reply)
        except Unavailable as refusal:
            return refusal_page(request, refusal)
        response = self.get_response(request)
        try:
            _settle(request, fingerprint, response)
        except Error as error:
            logger.error("A form's reply could not be kept: %s", error)
        return response

    def process_view(self, request: Request, view: Any, *arguments: Any) -> HttpResponse | None:
        key = request.POST.get(FIELD) if request.method == "POST" else None
        if getattr(view, "serves_whole_device", False):
            return None
        if key and key.partition(".")[0] not in _served(request):
            return out_of_date(request)
        return None


def _served(request: HttpRequest) -> set[str]:
    """Whose pages may post. A visitor's is nobody's yet, so it serves whoever they have become."""
    people, route = {VISITOR, _person(request)}, request.resolver_match
    code = route.kwargs.get("code") if route else None
    if code and code == request.session.get(SHARED_TABLE):  # handed over with its page still open
        people.add(request.session[auth.SESSION_KEY])
    return people


def _person(request: HttpRequest) -> str:
    user = getattr(request, "user", None)  # an early error's page has none
    return str(user.pk) if user and user.pk else VISITOR


def _fingerprint(request: HttpRequest, cookies: Mapping[str, str]) -> str:
    """The same only for the same form, filled in the same way, from the same page and login."""
    browser = [
        cookies.get(settings.CSRF_COOKIE_NAME),
        cookies.get(settings.SESSION_COOKIE_NAME) or "",
    ]
    fields = sorted(field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken")
    sent = [browser, request.get_full_path(), "HX-Request" in request.headers, fields]
    return salted_hmac("games.once", json.dumps(sent), algorithm="sha256").hexdigest()


def _settle(request: HttpRequest, fingerprint: str, response: HttpResponse) -> None:
    if response.status_code >= 400 or getattr(response, "changed_nothing", False):
        services.release_submission(fingerprint)
        return
    # Logging in or out renews the cookies, and a second tap may come with the old or the new.
    renewed = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    fingerprints = {fingerprint, _fingerprint(request, renewed)}
    services.keep_reply(fingerprints, _packed(response))


def _packed(response: HttpResponse) -> str:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return json.dumps([response.status_code, dict(response.headers), cookies, response.text])


def _unpacked(reply: str) -> HttpResponse:
    status, headers, cookies, text = json.loads(reply)
    response = HttpResponse(text, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
