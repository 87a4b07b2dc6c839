"""The settings page. Each of its forms posts to an address of its own."""

from collections.abc import Callable

from django.contrib import auth, messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.models import User
from games.accounts.throttle import ACCOUNT_CHANGES
from games.clubs.queries import classes_resting_on
from games.family.queries.members import has_other_grown_ups
from games.people.forms import AvatarForm, ConfirmedForm, EmailForm, Form, NameForm, PasswordForm
from games.people.queries.export import my_data
from games.people.queries.guest_merge import looks_after_children
from games.people.queries.household import other_parent_of
from games.people.services import accounts
from games.people.services.accounts import delete_account
from games.site.routes import slow
from games.site.views.shortcuts import (
    current_user,
    form_page,
    next_path,
    page,
    posted,
    shown_at,
    url_with_next,
    with_name,
)
from games.tools import limits, site_settings
from games.tools.errors import NotAllowed

from .handover import gate_form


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
        children=user.own_children,
        sends_mail=site_settings.sends_mail(),
        **forms | with_errors,
    )


# Taking one's data away: as a download, or for good.


@slow
@never_cache
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user is None:
        return ask_to_log_in()
    return data_file(request, user, "my-trash-data.json")


def data_file(request: HttpRequest, user: User, name: str) -> HttpResponse:
    limits.DOWNLOADS.spend(request.user.pk)
    return JsonResponse(
        my_data(user),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def confirmation(request: HttpRequest, user: User) -> Form:
    """An account gives its password. A guest has none, so passes the gate if children are about."""
    if not user.is_guest:
        return ConfirmedForm(user, posted(request))
    return gate_form(request) if looks_after_children(user) else Form(posted(request))


@slow
@form_page
def delete(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user is None:
        return ask_to_log_in()
    if user.is_staff:
        # So that the site always keeps an admin.
        raise NotAllowed(_("Staff cannot delete their own account. Ask another admin to do it."))
    form = confirmation(request, user)
    if not form.is_valid():
        other_parent = other_parent_of(user)
        return page(
            request,
            "delete",
            form=form,
            other_parent=other_parent,
            children=[] if other_parent else user.own_children,
            ends_family=not other_parent and has_other_grown_ups(user),
            classes=classes_resting_on(user),
        )
    delete_account(user)
    auth.logout(request)
    messages.success(request, _("Your name and data are deleted. Thank you for playing!"))
    return redirect("home")
