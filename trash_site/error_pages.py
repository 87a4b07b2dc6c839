"""What a visitor sees when the database, a proxy, a host name or the request itself is wrong.

Where whoever runs the site can put it right, the page and the log name the cure.
"""

import codecs
import logging
import sys
import time
from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DataError, InterfaceError, NotSupportedError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views import defaults

from games.site.views.errors import out_of_date
from games.site.views.shortcuts import Request, notice

from .config.environment import LOCAL_HOSTS, PUBLIC_EXAMPLE
from .database.upgrades import encoding_cure

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

# It is Secure, so a browser that sends it back is on HTTPS, whatever the proxy says.
REDIRECTED = "sent_to_https"
REDIRECTED_SECONDS = 10
REPEAT_SECONDS = 600


def only_utf8(get_response: Handler) -> Handler:
    """Django takes any codec that the client names, and UTF-7 can spell half a character."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            return HttpResponseBadRequest("Send this as UTF-8.\n", content_type="text/plain")
        return get_response(request)

    return middleware


def server_error(request: Request) -> HttpResponse:
    """Django's 500 handler. Unlike middleware, it also sees a session that fails to save."""
    error = sys.exception()
    if isinstance(error, DataError | NotSupportedError) and (cure := encoding_cure()):
        return notice(cure, 503) if request.htmx else setup_page(cure, 503)
    if not isinstance(error, OperationalError | InterfaceError):
        return defaults.server_error(request)
    message = _("The site cannot reach its games just now. Nothing is lost. Try again in a moment.")
    if any(words in str(error).lower() for words in ("disk", "no space", "readonly")):
        message = _(
            "The site could not save that, because its disk is full or cannot be written to. "
            "Nothing is lost. Try again later."
        )
    if request.htmx:
        response = notice(message, 503)
    else:
        # Without the request, whose user would have to come from the database.
        response = HttpResponse(render_to_string("503.html", {"message": message}), status=503)
    response["Retry-After"] = "5"
    add_never_cache_headers(response)
    return response


def advise(get_response: Handler) -> Handler:
    """Middleware, outside the one that redirects to HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if settings.SECURE_SSL_REDIRECT and not request.is_secure():
            return _without_looping(request, response)
        if response.status_code == 400:
            _log(_wrong_host, request)
        elif response.status_code == 404 and "Sec-WebSocket-Key" in request.headers:
            _warn("Tables are slow. Make the proxy pass on the Upgrade and Connection headers.")
        elif settings.SECURE_SSL_REDIRECT and "HTTP_X_FORWARDED_FOR" not in request.META:
            _warn("All visitors share one set of limits. Make the proxy send X-Forwarded-For.")
        return response

    return middleware


def bad_request(request: Request, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return setup_page(_wrong_host(request), 400)
    return defaults.bad_request(request, exception)


def refused_form(request: Request, reason: str = "") -> HttpResponse:
    if not (cure := _wrong_origin(request)):
        return out_of_date(request, reason)
    _log(_wrong_origin, request)
    return notice(cure, 403) if request.htmx else setup_page(cure, 403)


def _without_looping(request: HttpRequest, redirect: HttpResponse) -> HttpResponse:
    has_come_back = REDIRECTED in request.COOKIES
    said = request.headers.get("X-Forwarded-Proto", "")
    if has_come_back or said == "https" or (not said and "X-Forwarded-For" in request.headers):
        _log(_https_unseen, request)
        redirect.content = _https_unseen(request)
        redirect["Content-Type"] = "text/plain; charset=utf-8"
    response = setup_page(_https_unseen(request), 400) if has_come_back else redirect
    response.set_cookie(REDIRECTED, "1", REDIRECTED_SECONDS, secure=True, httponly=True)
    add_never_cache_headers(response)
    return response


def _https_unseen(request: HttpRequest) -> str:
    return _(
        "The site cannot tell that this connection is secure. Its proxy must send the header "
        "“X-Forwarded-Proto: https”, and the proxy’s address, %(address)s, must be in "
        "TRASH_TRUSTED_PROXIES."
    ) % {"address": request.META.get("REMOTE_ADDR", "")}


def _wrong_host(request: HttpRequest) -> str:
    try:
        request.get_host()
    except DisallowedHost:
        name = split_domain_port(request.headers.get("Host", ""))[0][:253]
    else:
        return ""
    if settings.TRASH_PUBLIC_URL and (name in LOCAL_HOSTS or not name):
        return _(
            "This site is at %(url)s. If that is what you opened, its proxy must pass on the "
            "Host header unchanged."
        ) % {"url": settings.TRASH_PUBLIC_URL}
    return _(
        "This site does not answer to the name in that address. If the name is yours, start the "
        "site with TRASH_PUBLIC_URL=%(url)s. For a second name, or one on a home network, add it "
        "to TRASH_ALLOWED_HOSTS."
    ) % {"url": f"https://{name}" if name else PUBLIC_EXAMPLE}


def _wrong_origin(request: HttpRequest) -> str:
    """For a form from our own page, which the browser knows by another address than we do."""
    origin, host = request.headers.get("Origin", ""), request.get_host()
    if origin in ("", "null", f"{request.scheme}://{host}", *settings.CSRF_TRUSTED_ORIGINS):
        return ""
    names = (host, request.headers.get("X-Forwarded-Host"))
    if request.headers.get("Sec-Fetch-Site") != "same-origin" and origin not in [
        f"https://{name}" for name in names if name
    ]:
        return ""
    return _(
        "The site does not know that it is at this address. Whoever runs it must start it with "
        "TRASH_PUBLIC_URL=%(url)s, behind a proxy that passes on the Host header."
    ) % {"url": origin[:253]}


def setup_page(cure: str, status: int) -> HttpResponse:
    return HttpResponse(render_to_string("site/wrong_setup.html", {"message": cure}), status=status)


def _log(cure: Callable[[HttpRequest], str], request: HttpRequest) -> None:
    with translation.override("en"):
        if message := cure(request):
            _warn(message)


def _warn(message: str) -> None:
    _warn_once(message, time.monotonic() // REPEAT_SECONDS)


@lru_cache(maxsize=100)
def _warn_once(message: str, period: float) -> None:
    logger.warning("%s", message)
