"""Signing up, logging in and logging out."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.backend import BACKEND
from games.accounts.models import User
from games.accounts.throttle import ACCOUNT_CHANGES
from games.clubs.services.departures import lose_touch_with
from games.people.forms import LogInForm, SignUpForm
from games.people.queries.devices import outlasts
from games.people.services import accounts, guests
from games.site.views.shortcuts import (
    current_user,
    form_page,
    network_of,
    next_path,
    page,
    posted,
    shown_at,
)
from games.tools import limits
from games.tools.errors import BadInput, NotAllowed

from .guest_merge import GuestLogin, warn_before_logout
from .switching import holder_of


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user and not user.is_guest:
        return HttpResponseRedirect(next_path(request))
    form = SignUpForm(posted(request))
    if form.is_valid():
        limits.SIGN_UPS.spend(network_of(request))
        typed = form.cleaned_data
        with shown_at(form, "username"):
            account = accounts.sign_up(typed["username"], typed["password"], typed["email"], user)
            return enter(request, account)
    return page(request, "signup", form=form)


@form_page
def log_in(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user and not user.is_guest and request.method != "POST":
        return HttpResponseRedirect(next_path(request))
    form = LogInForm(posted(request))
    if account := form.authenticated(request):
        return enter(request, account)
    return page(request, "login", form=form)


@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    if warning := warn_before_logout(request):
        return warning
    if (user := current_user(request)) and user.is_guest:
        holder = holder_of(request)
        if not holder.lets_go(request):
            return page(request, "logout", holder=holder)
        if not outlasts(user, request.session.session_key):
            lose_touch_with(user)
    auth.logout(request)
    return HttpResponseRedirect(next_path(request))


def enter(request: HttpRequest, account: User) -> HttpResponse:
    """Log in, bring a guest's open games along, and go back to where the person was."""
    handover = GuestLogin(request)
    handover.bring_games(account)
    auth.login(request, account, BACKEND)
    handover.offer_the_rest()
    return HttpResponseRedirect(next_path(request))


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    """django-axes shows this in place of any login page, the admin's too."""
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    response = page(request, "locked_out", status=429, minutes=seconds // 60)
    response["Retry-After"] = seconds
    return response


@require_POST
def name_guest(request: HttpRequest) -> HttpResponse:
    guest = current_user(request)
    if guest is None or not guest.is_guest:
        raise NotAllowed(_("That is for guests. An account has its own name."))
    ACCOUNT_CHANGES.spend(guest.pk)
    try:
        if "not_now" in request.POST:
            guests.decline_name(guest)
        else:
            guests.take_name(guest, request.POST.get("nickname", ""))
    except BadInput as refusal:
        messages.error(request, str(refusal))
    return HttpResponseRedirect(next_path(request))
