"""Choosing a language. Pages and sockets read the cookie; an account takes it to any device."""

import time
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_POST

from games.accounts.models import User
from games.people.queries.sessions import FOR_NOW
from games.people.services.preferences import choose_language, is_spoken
from games.site.views.shortcuts import Handler

from .shortcuts import Request, chosen_language, current_user, own_address

# A child's choice of something that their grown-up has set. It is kept in the session alone.


LASTS_SECONDS = 3 * 3600


def choose_for_now(request: HttpRequest, child: User, field: str, value: str) -> None:
    """It also ends when the device changes hands, or the grown-up changes that field of User."""
    stored = User.objects.values_list(field, flat=True).get(pk=child.pk)
    choice = [value, stored, time.time() + LASTS_SECONDS]
    request.session[FOR_NOW] = request.session.get(FOR_NOW, {}) | {field: choice}


_SAVED_LANGUAGE = "games.saved_language"


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    user = current_user(request)
    if user and user.is_child:
        choose_language(None, language)
        choose_for_now(request, user, "language", language)
    else:
        choose_language(user, language)
    response = HttpResponseRedirect(own_address(request.POST.get("next", "")) or reverse("home"))
    _set_cookie(response, language)
    return response


def restore_saved_language(get_response: Handler) -> Handler:
    """Middleware, because every login page must do it, and Django's signal has no response."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        language = request.META.get(_SAVED_LANGUAGE)
        if language is not None and settings.LANGUAGE_COOKIE_NAME not in response.cookies:
            _set_cookie(response, language)
        return response

    return middleware


def switch_language(request: HttpRequest, language: str) -> None:
    request.META[_SAVED_LANGUAGE] = language


def forget_language_of(request: HttpRequest, leaver: User | None) -> None:
    """The cookie holds their choice. With none of theirs, it is the browser's own, and stays."""
    if leaver and (leaver.language or "language" in request.session.get(FOR_NOW, {})):
        request.META.setdefault(_SAVED_LANGUAGE, "")


def speak_as_child(request: Request) -> None:
    """A guardian may have chosen it on another device."""
    language = getattr(request.user, "language", "")
    if is_spoken(language) and language != chosen_language(request):
        translation.activate(language)
        request.LANGUAGE_CODE = request.META[_SAVED_LANGUAGE] = language


def renew_language_cookie(request: HttpRequest, response: HttpResponse) -> None:
    language = chosen_language(request)
    if language and settings.LANGUAGE_COOKIE_NAME not in response.cookies:
        _set_cookie(response, language)


@receiver(user_logged_in)
def _note_login(request: HttpRequest, user: User, **signal: Any) -> None:
    # An older account takes nothing from the cookie, which may be the last person's on this device.
    is_new = request.resolver_match is not None and request.resolver_match.view_name == "signup"
    if is_new and (chosen := chosen_language(request)):
        choose_language(user, chosen)
    if is_spoken(user.language):
        switch_language(request, user.language)


def _set_cookie(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE if language else 0,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite=settings.LANGUAGE_COOKIE_SAMESITE,  # type: ignore[arg-type]
    )
