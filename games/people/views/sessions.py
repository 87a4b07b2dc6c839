"""What becomes of a browser's session: it is renewed by use, and set aside by a ban."""

import logging
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.core import signing
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from games.accounts.models import User, unbanned
from games.accounts.sessions import RENEW_AFTER
from games.people.services import guest_merge
from games.site.services import RENEWED_AT, renew_login
from games.site.views.cookies import set_private_cookie
from games.site.views.language import renew_language_cookie
from games.site.views.shortcuts import Handler, current_user

from .guest_merge import GUEST_ON_OFFER

logger = logging.getLogger(__name__)


# Keeps someone who keeps coming logged in, and from being cleared away, for one write a day.


def note_login(request: HttpRequest, **signal: Any) -> None:
    """Listens for `user_logged_in`."""
    request.session[RENEWED_AT] = int(timezone.now().timestamp())


def renew_session(get_response: Handler) -> Handler:
    """Middleware. The key stays the same, so open sockets notice nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code < 500 and request.session.accessed:
            try:
                _renew_if_due(request, response)
            except Error as error:
                logger.error("A session could not be renewed: %s", error)
        return response

    return middleware


def _renew_if_due(request: HttpRequest, response: HttpResponse) -> None:
    """Also while they are banned, since a ban may be lifted."""
    session, now = request.session, timezone.now()
    user_id, key = session.get(auth.SESSION_KEY), session.session_key
    is_due = abs(now.timestamp() - session.get(RENEWED_AT, 0)) >= RENEW_AFTER.total_seconds()
    if user_id and key and is_due and renew_login(int(user_id), key, now):
        if session.modified:  # Django is about to save this copy
            note_login(request)
        set_private_cookie(response, settings.SESSION_COOKIE_NAME, key)
        renew_language_cookie(request, response)


# A browser whose person is banned. A guest has no other way back once the ban is lifted.


# Names the grown-up who was banned here, since playing on as someone else ends their session.
COOKIE = f"{settings.TRASH_COOKIE_PREFIX}banned"

_SALT = "games.banned"
_NEW_COOKIE = "games.banned_cookie"  # in a request's META


def banned_person(request: HttpRequest) -> User | None:
    """Whoever this visitor is, but for their own ban or their guardian's."""
    user = getattr(request, "user", None)  # an early error's page has none
    if user is None or user.pk:
        return None
    banned = User.objects.exclude(unbanned())
    user_id = request.session.get(auth.SESSION_KEY)
    if user_id and (person := banned.filter(pk=user_id).first()):
        return person
    user_id = _named_by_cookie(request)
    return banned.filter(pk=user_id).first() if user_id else None


class BanMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        user = current_user(request)
        if user is None:
            if (person := banned_person(request)) and not person.is_child:
                request.META[_NEW_COOKIE] = signing.dumps(person.pk, salt=_SALT)
        elif not user.is_child and (user_id := _named_by_cookie(request)):
            _offer_back(request, user, User.objects.filter(pk=user_id).first())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if value := request.META.get(_NEW_COOKIE):
            set_private_cookie(response, COOKIE, value)
        elif value is not None:
            response.delete_cookie(COOKIE)
        return response


def _offer_back(request: HttpRequest, user: User, earlier: User | None) -> None:
    """Once the ban is lifted, as any guest is offered to whoever logs in after them."""
    if earlier and earlier != user and earlier.is_guest:
        if not earlier.is_active or GUEST_ON_OFFER in request.session:
            return
        if guest_merge.bring_along(earlier, user):
            request.session[GUEST_ON_OFFER] = earlier.pk
    if earlier is None or earlier.is_active:
        request.META[_NEW_COOKIE] = ""


def _named_by_cookie(request: HttpRequest) -> int | None:
    try:
        return int(signing.loads(request.COOKIES.get(COOKIE, ""), salt=_SALT))
    except (signing.BadSignature, UnicodeError):
        return None
