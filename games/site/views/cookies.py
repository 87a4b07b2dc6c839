"""Every site on a host shares its cookies, whatever the port. Ours have names of their own."""

from datetime import timedelta

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.http import HttpRequest, HttpResponse

from games.accounts.sessions import session_key_in
from games.site.views.shortcuts import Handler

# What programs read, and what any other Django site on the host writes.
USUAL_CSRF_COOKIE = "csrftoken"


def set_private_cookie(
    response: HttpResponse,
    name: str,
    value: str,
    max_age: int | timedelta = settings.SESSION_COOKIE_AGE,
) -> None:
    """As private as Django makes the session's."""
    response.set_cookie(
        name,
        value,
        max_age=max_age,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def find_session(get_response: Handler) -> Handler:
    """Middleware. A session that came under an earlier name gets today's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        name, key = settings.SESSION_COOKIE_NAME, session_key_in(request.COOKIES)
        sent = request.COOKIES.pop(name, "")
        if key:
            request.COOKIES[name] = key
        response = get_response(request)
        if name not in response.cookies:
            if key and key != sent:
                set_private_cookie(response, name, key)
        elif request.method == "GET" and not response.cookies[name].value:
            # Django deletes a cookie whose session has ended. A poll that set out just before a
            # login in another tab would come back after it, and delete the new one.
            del response.cookies[name]
        return response

    return middleware


def share_csrf_token(get_response: Handler) -> Handler:
    """Middleware. `csrftoken` is a good token too, and is left alone while it is another site's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        name, usual = settings.CSRF_COOKIE_NAME, request.COOKIES.get(USUAL_CSRF_COOKIE)
        own = request.COOKIES.get(name)
        if usual and usual != own and (own is None or usual == _token_sent(request)):
            request.COOKIES[name] = own = usual
        response = get_response(request)
        if name in response.cookies and usual in (None, own):
            response.cookies[USUAL_CSRF_COOKIE] = response.cookies[name].value
            response.cookies[USUAL_CSRF_COOKIE].update(response.cookies[name])
        return response

    return middleware


def _token_sent(request: HttpRequest) -> str | None:
    return request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken")


class _MessageCookie(cookie.CookieStorage):
    cookie_name = f"{settings.TRASH_COOKIE_PREFIX}messages"


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (_MessageCookie, session.SessionStorage)
