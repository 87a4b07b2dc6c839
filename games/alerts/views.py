"""The pages on which alerts are chosen, followed and stopped."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.http.request import split_domain_port
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import User
from games.alerts.services.destinations import follow_session
from games.models import OPEN, ChildAlerts, Destination, Game, Status
from games.people.queries.household import on_this_device
from games.people.views.guest_merge import note_own_device
from games.people.views.pin import parent_with_pin
from games.people.views.way_back import address_after, claim_of, way_back_page
from games.site.routes import sends_mail
from games.site.views.idempotency import for_whole_device
from games.site.views.shortcuts import (
    Handler,
    Request,
    View,
    current_user,
    form_page,
    network_of,
    next_path,
    origin_for_mail,
    origin_of,
    url_with_next,
)
from games.tables.display.screen import Screen
from games.tables.queries.table import seats_of
from games.tools import site_settings
from games.tools.errors import NotAllowed, Refused

from . import queries
from .queries import may_subscribe, settings_of, subscriptions
from .services import destinations, logins, push
from .services import messages as alert_messages

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def can_push(request: HttpRequest) -> bool:
    """Browsers allow it only in a secure context."""
    return request.is_secure() or split_domain_port(request.get_host())[0] in LOOPBACK


def carries_offer(request: HttpRequest, screen: Screen) -> bool:
    """It stays hidden until the table, which changes under it, marks the moment for it."""
    user, table = current_user(request), screen.table
    mine = screen.viewer.players(table)
    if user is None or not mine or table.setup.status not in OPEN:
        return False
    is_alone = all(player in mine or not player.user_id for player in table.players)
    if table.setup.status == Status.PLAYING and (is_alone or table.setup.clock):
        return False
    has_a_way = can_push(request) or (site_settings.sends_mail() and not user.is_child)
    if not has_a_way or not may_subscribe(user) or settings_of(user).has_answered_offer:
        return False
    return not subscriptions(user).filter(session_key=request.session.session_key).exists()


# The page where alerts are turned on and off, and its forms.


def _action(act: Callable[..., HttpResponse | None]) -> View:
    """A POST that leads back to the page, which gives the reason if it is refused."""

    @wraps(act)
    def answered(request: Request, **rest: Any) -> HttpResponse:
        user = current_user(request)
        if user is None:
            return HttpResponseRedirect(url_with_next("login", reverse("alerts")))
        if not queries.may_subscribe(user):
            raise NotAllowed(_("That is for grown-ups."))
        try:
            response = act(request, user, **rest)
        except Refused as refusal:
            return _page(request, user, refusal)
        return response or HttpResponseRedirect(url_with_next("alerts", next_path(request)))

    return never_cache(require_POST(answered))


@require_safe
@never_cache
def overview(request: Request) -> HttpResponse:
    user = current_user(request)
    if user is None or not queries.may_subscribe(user):
        doorway = "gate" if user else "login"
        return HttpResponseRedirect(url_with_next(doorway, request.get_full_path()))
    if request.headers.get("Accept") == "application/json":
        return _for_the_worker(request, user)
    return _page(request, user)


@_action
def subscribe(request: Request, user: User) -> None:
    destinations.subscribe(
        user,
        request.session.session_key or "",
        origin_of(request),
        address=request.POST.get("endpoint", ""),
        p256dh=request.POST.get("p256dh", ""),
        auth=request.POST.get("auth", ""),
    )


@_action
def unsubscribe(request: Request, user: User) -> None:
    key = request.session.session_key or ""
    destinations.unsubscribe(user, key, everywhere=request.POST.get("everywhere") == "1")
    messages.success(request, _("Notifications are off."))


@sends_mail
@_action
def add_address(request: Request, user: User) -> None:
    typed = request.POST.get("email", "")
    address = destinations.ask_to_confirm(
        user, typed, origin_for_mail(request), network_of(request)
    )
    note_own_device(request)
    if not address.is_confirmed:
        messages.success(request, _("We have sent you an email. Open its link to finish."))


@_action
def forget_address(request: Request, user: User) -> None:
    destinations.forget_address(user)
    messages.success(request, _("Emails are off, and your address is forgotten."))


@_action
def direct_children(request: Request, user: User) -> None:
    """The form has a field for each child, named by their id."""
    fields = (re.fullmatch("goes_to_([0-9]{1,18})", name) for name in request.POST)
    sent = {int(field[1]): str(request.POST[field[0]]) for field in fields if field}
    destinations.direct_childrens_alerts(user, sent)
    messages.success(request, _("Saved."))


@_action
def decline_offer(request: Request, user: User) -> HttpResponse:
    destinations.answer_offer(user)
    return HttpResponse() if request.htmx else HttpResponseRedirect(next_path(request))


def _page(request: Request, user: User, refusal: Refused | None = None) -> HttpResponse:
    sessions = list(queries.subscriptions(user).values_list("session_key", flat=True))
    is_subscribed = request.session.session_key in sessions
    addresses = list(queries.addresses(user))
    known = {address.is_confirmed: address.address for address in addresses}
    is_muted = any(address.is_muted for address in addresses)
    back = next_path(request)
    context = {
        "problem": str(refusal or ""),
        "sign_up": url_with_next("signup", url_with_next("alerts", back)),
        "back": "" if back == reverse("home") else back,
        "push_key": push.public_key() if can_push(request) else "",
        "is_subscribed": is_subscribed,
        "other_devices": len(sessions) - is_subscribed,
        "sends_mail": site_settings.sends_mail(),
        "confirmed": known.get(True),
        "is_muted": is_muted,
        "pending": known.get(False),
        "typed": request.POST.get("email", known.get(False) or ("" if known else user.email)),
        "children": [_child(child) for child in user.own_children],
        "child_choices": ChildAlerts.choices,
        "is_reachable": bool(sessions or (known.get(True) and not is_muted)),
    }
    return render(request, "alerts/page.html", context, status=refusal.status if refusal else 200)


def _for_the_worker(request: Request, user: User) -> HttpResponse:
    """What it needs to renew this browser's subscription, if there is one."""
    own = queries.subscriptions(user).filter(session_key=request.session.session_key).first()
    if own is None:
        return JsonResponse({})
    return JsonResponse(
        {"endpoint": own.address, "key": push.public_key(), "token": get_token(request)}
    )


def _child(child: User) -> dict[str, object]:
    return {
        "person": child,
        "goes_to": queries.settings_of(child).child_alerts,
        "has_device": queries.subscriptions(child).exists(),
    }


# Where the links in a mail or a notification lead. Opening one changes nothing.


@for_whole_device
@form_page
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    address = destinations.address_of_link(token)
    if address is None:
        return render(request, "alerts/expired.html", status=410)
    if request.method == "POST":
        destinations.confirm_address(address)
    context = {
        "address": address.address,
        "is_done": address.is_confirmed or request.method == "POST",
    }
    return render(request, "alerts/confirm.html", context)


# A mail program's or a notification's button has no CSRF token. The link itself is the secret.
@csrf_exempt
@for_whole_device
@form_page
def stop(request: HttpRequest, token: str) -> HttpResponse:
    number = alert_messages.destination_id(alert_messages.STOP, token)
    if number is None:
        return render(request, "alerts/expired.html", status=410)
    if request.method == "POST":
        destinations.stop(number)
    left = Destination.objects.filter(pk=number).first()
    context = {"is_done": left is None or left.is_muted, "is_kept": left is not None}
    return render(request, "alerts/stop.html", context)


# An alert's link names a seat. Someone who cannot move it here is shown the way.


def arrive(request: HttpRequest, game: Game) -> HttpResponse:
    user = current_user(request)
    seat = next((seat for seat in seats_of(game) if str(seat.pk) == request.GET["seat"]), None)
    if game.is_over or seat is None or seat.user is None or (user and seat.is_moved_by(user)):
        return redirect(game)
    context = {
        "table": game.get_absolute_url(),
        "name": seat.shown_name(game),
        "face": seat.face,
        "person": seat.user_id if user and seat.user in on_this_device(user) else None,
        "is_child": seat.user.is_child,
        "is_guest": (seat.user.guardian or seat.user).is_guest,
        "log_in": url_with_next("login", request.get_full_path()),
        "way_back": reverse("way-back", query={"table": game.code, "seat": seat.pk}),
    }
    return render(request, "alerts/arrival.html", context)


# A guest's ways back by mail: to themselves, and past a forgotten PIN.


@sends_mail
@never_cache
@require_POST
def mail_login(request: HttpRequest) -> HttpResponse:
    claim, origin, network = claim_of(request), origin_for_mail(request), network_of(request)
    onward = address_after(request, claim)
    try:
        if claim.person and "email" not in request.POST:
            logins.mail_guest(claim.person, origin, onward, network)
        else:
            logins.mail_address(request.POST.get("email", ""), origin, onward, network)
    except Refused as refusal:
        return way_back_page(request, claim, refusal.status, mail_problem=str(refusal))
    messages.success(request, _("We have sent you an email. Open its link to finish."))
    return HttpResponseRedirect(reverse("way-back", query=request.GET))


@sends_mail
@for_whole_device
@require_POST
def mail_spare_code(request: HttpRequest) -> HttpResponse:
    if (parent := parent_with_pin(request)) is None or not parent.is_guest:
        raise NotAllowed(_("That is for grown-ups."))
    logins.mail_spare_code(parent, network_of(request))
    messages.success(request, _("We have sent the spare code to your email."))
    return redirect("forgotten-pin")


# Keeps a browser's subscription with its session. It stands outside Django's, to see new keys.


def keep_subscription_with_session(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        before = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        response = get_response(request)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if before.isalnum() and cookie is not None and cookie.value != before:
            follow_session(before, cookie.value)
        return response

    return middleware
