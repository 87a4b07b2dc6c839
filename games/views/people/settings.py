"""The settings page. Each of its forms posts to an address of its own."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.throttle import ACCOUNT_CHANGES
from games.errors import NotAllowed
from games.services.people import accounts
from games.views.common import current_user

from .forms import AvatarForm, EmailForm, Form, NameForm, PasswordForm
from .pages import form_page, next_path, page, shown_at, url_with_next, with_name


@form_page
def overview(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    return _page(request, user) if user else ask_to_log_in()


def ask_to_log_in() -> HttpResponse:
    return HttpResponseRedirect(url_with_next("login", reverse("settings")))


def _change(view: Callable[[HttpRequest, User], HttpResponse]) -> Callable[..., HttpResponse]:
    def checked(request: HttpRequest) -> HttpResponse:
        user = current_user(request)
        if user is None:
            return ask_to_log_in()
        if request.method != "POST":
            return redirect("settings")
        ACCOUNT_CHANGES.spend(user.pk)
        return view(request, user)

    return form_page(checked)


@_change
def change_avatar(request: HttpRequest, user: User) -> HttpResponse:
    form = AvatarForm(user, request.POST)
    if form.is_valid():
        with shown_at(form, "avatar"):
            accounts.change_avatar(user, form.cleaned_data["avatar"])
            return _saved(request, with_name(_("Looking good, %(name)s!"), user.familiar_name))
    return _page(request, user, avatar_form=form)


@_change
def change_name(request: HttpRequest, user: User) -> HttpResponse:
    _require_account(user)
    form = NameForm(request.POST)
    if form.is_valid():
        with shown_at(form, "username"):
            accounts.change_name(user, form.cleaned_data["username"])
            message = _("You are now %(name)s. Use that name to log in.")
            return _saved(request, with_name(message, user.username))
    return _page(request, user, name_form=form)


@_change
def accept_name(request: HttpRequest, user: User) -> HttpResponse:
    accounts.accept_new_name(user)
    return HttpResponseRedirect(next_path(request))


@_change
def change_password(request: HttpRequest, user: User) -> HttpResponse:
    _require_account(user)
    form = PasswordForm(user, request.POST)
    if not form.is_valid():
        return _page(request, user, password_form=form)
    accounts.change_password(user, form.cleaned_data["password"])
    update_session_auth_hash(request, user)
    return _saved(request, _("Your password is changed, and your other devices are logged out."))


@_change
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    _require_account(user)
    form = EmailForm(user, request.POST)
    if not form.is_valid():
        return _page(request, user, email_form=form)
    accounts.change_email(user, form.cleaned_data["email"])
    return _saved(request, _("Your email is saved.") if user.email else _("Your email is removed."))


def _require_account(user: User) -> None:
    if user.is_guest:
        raise NotAllowed(_("Sign up first: a guest has no name, password or email to change."))


def _saved(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("settings")


def _page(request: HttpRequest, user: User, **with_errors: Form) -> HttpResponse:
    forms = {
        "avatar_form": AvatarForm(user),
        "name_form": NameForm(initial={"username": user.username}),
        "password_form": PasswordForm(user),
        "email_form": EmailForm(user, initial={"email": user.email}),
    }
    return page(
        request,
        "settings",
        status=200,
        next=reverse("settings"),
        children=user.children.order_by("pk"),
        sends_mail=settings.TRASH_MAIL_CONFIGURED,
        **forms | with_errors,
    )
