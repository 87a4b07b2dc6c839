"""What Django would take from a request, or do to a browser, and should not."""

import codecs
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

Handler = Callable[[HttpRequest], HttpResponse]


def only_utf8(get_response: Handler) -> Handler:
    """Django takes any codec that the client names, and UTF-7 can spell half a character."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            return HttpResponseBadRequest("Send this as UTF-8.\n", content_type="text/plain")
        return get_response(request)

    return middleware


def guard_session_cookie(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        name = settings.SESSION_COOKIE_NAME
        key = request.COOKIES.get(name, "")
        if not (key.isascii() and key.isalnum()):  # PostgreSQL chokes on a NUL
            request.COOKIES.pop(name, None)
        response = get_response(request)
        # Django deletes a cookie whose session has ended. A poll that set out just before a login
        # in another tab would come back after it, and delete the new one.
        cookie = response.cookies.get(name)
        if request.method == "GET" and cookie is not None and not cookie.value:
            del response.cookies[name]
        return response

    return middleware
