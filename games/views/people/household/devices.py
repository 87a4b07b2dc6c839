"""A child's own device: the guardian's code, the browser that scans it, and taking it away."""

import segno
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.accounts.backend import BACKEND
from games.accounts.models import User
from games.display.context import link_to_send
from games.queries.people.devices import (
    child_of_code,
    devices_of,
    has_something_to_lose,
    open_codes,
)
from games.services.clubs.membership import leave_every_club
from games.services.people import devices
from games.views.common import Request, current_user
from games.views.people.pages import form_page, page, with_name
from games.views.way_back import origin_of

from .base import about_child


@about_child
def code(request: Request, guardian: User, child: User) -> HttpResponse:
    if request.method == "POST":
        devices.make_code(child)
        return redirect("child-device", child.pk)
    waiting = open_codes().filter(child=child).first()
    link = link_to_send(origin_of(request), "use-device-code", waiting.token) if waiting else ""
    return page(
        request,
        "household/code",
        child=child,
        link=link,
        picture=link and _qr_code(link),
        minutes=devices.CODE_MINUTES,
        devices=devices_of(child),
    )


@about_child
def take_away(request: Request, guardian: User, child: User) -> HttpResponse:
    if request.method == "POST":
        devices.take_away(child)
        messages.success(request, with_name(_("%(name)s has no device now."), child.nickname))
    return redirect("child", child.pk)


@form_page
def use_code(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST uses the code up, so a chat app's preview does no harm."""
    child, user = child_of_code(token), current_user(request)
    if child is None:
        return page(request, "household/code_spent", status=devices.CodeIsSpent.status)
    # A guest has no password, so nobody could ever look after their children again.
    would_orphan = user is not None and user.is_guest and user.children.exists()
    must_agree = user is not None and (not user.is_guest or has_something_to_lose(user))
    is_asked = request.method == "POST"
    has_agreed = request.POST.get("leave", "no" if must_agree else "yes") == "yes"
    if not is_asked or would_orphan or not has_agreed:
        return page(
            request,
            "household/use_code",
            next=request.path,
            child=child,
            token=token,
            would_orphan=would_orphan,
            must_agree=must_agree,
            has_not_agreed=is_asked,
        )
    child = devices.use_code(token)
    if user and user.is_guest:
        # Nobody can be them again, so they must not inherit a club.
        leave_every_club(user, spare_pupils=True)
    if user:
        auth.logout(request)  # first, so that nothing of theirs comes along to the child
    auth.login(request, child, BACKEND)
    request.session.save()
    devices.note_session(token, request.session.session_key or "")
    return redirect("home")


def _qr_code(link: str) -> str:
    picture = segno.make(link, micro=False).svg_inline(light="white", omitsize=True)
    return mark_safe(picture)
