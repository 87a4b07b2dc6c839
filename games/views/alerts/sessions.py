"""Keeps a browser's subscription with its session. It stands outside Django's, to see new keys."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.services.alerts.subscriptions import follow_session

Handler = Callable[[HttpRequest], HttpResponse]


def keep_subscription_with_session(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        before = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        response = get_response(request)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if before.isalnum() and cookie is not None and cookie.value != before:
            follow_session(before, cookie.value)
        return response

    return middleware
