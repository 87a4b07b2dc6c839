"""A new site's first pages: three questions or a backup, and then what to do first."""

from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.models import User
from games.models import Game
from games.models.site import Audience
from games.people.forms import Form, NameField, PasswordField
from games.people.queries.acquaintance import account_named
from games.people.services import accounts
from games.people.views.accounts import enter
from games.site.routes import handles_backups
from games.site.services import change_settings, note_variables
from games.site.views.idempotency import changed_nothing
from games.site.views.shortcuts import (
    View,
    current_user,
    form_page,
    origin_of,
    posted,
    shown_at,
    url_with_next,
)
from games.tools import site_settings
from games.tools.errors import BadInput, NotAllowed, Refused
from games.tools.write_locks import writing_alone
from trash_site.config import data_folder
from trash_site.database import backups, restoring
from trash_site.database.scratch import scratch_file
from trash_site.errors import SetupError, reason_of

from . import link
from .zones import ZoneField

AUDIENCE_HINTS = {
    Audience.FAMILY: gettext_lazy("Only people whom you invite can come in."),
    Audience.SCHOOL: gettext_lazy("By invitation too, with room for many classes on one network."),
    Audience.PUBLIC: gettext_lazy("Anyone who finds the site can play."),
}


class OwnerForm(Form):
    username = NameField(gettext_lazy("You log in with it, and other players see it."))
    password = PasswordField(gettext_lazy("Password"), is_new=True)

    account: User | None = None  # one that they made before setting the site up

    def clean(self) -> None:
        name, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        account = account_named(name) if name else None
        if account and account.is_active and account.check_password(password or ""):
            self.account = account
        elif account:
            self.add_error("username", _("That name is taken. If it is yours, type its password."))
        elif name:
            with shown_at(self, "username"):
                accounts.available_name(name, is_staff=True)
            self.check_new_password(name)


class PlaceForm(Form):
    audience = forms.ChoiceField(
        choices=Audience.choices,
        required=False,
        initial=Audience.FAMILY,
        error_messages={"invalid_choice": gettext_lazy("Pick one from the list.")},
    )
    time_zone = ZoneField(label=gettext_lazy("What is your time zone?"))

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"time_zone": str(site_settings.time_zone())})
        self.fields["time_zone"].disabled = site_settings.is_set("TRASH_TIME_ZONE")

    def choices(self) -> dict[str, object]:
        audience = self.cleaned_data["audience"] or Audience.FAMILY
        return {
            "audience": audience,
            "is_by_invitation": audience != Audience.PUBLIC,
            "time_zone": self.cleaned_data["time_zone"],
        }


def _for_the_links_holder(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, token: str) -> HttpResponse:
        if link.opens(token):
            return view(request, token)
        context = {"has_admin": link.has_admin()}
        return render(request, "owner/set_up/spent.html", context, status=404)

    return form_page(checked)


@_for_the_links_holder
def questions(request: HttpRequest, token: str) -> HttpResponse:
    form, place = OwnerForm(posted(request)), PlaceForm(posted(request))
    if all([form.is_valid(), place.is_valid()]):
        with shown_at(form, "username"):
            enter(request, _make_owner(request, form, place))
            return redirect("owner:first-steps")
    context = {
        "form": form,
        "place": place,
        "audiences": [(each.value, each.label, hint) for each, hint in AUDIENCE_HINTS.items()],
        "token": token,
        "offers_account": False,
    }
    return changed_nothing(render(request, "owner/set_up/questions.html", context))


def _make_owner(request: HttpRequest, form: OwnerForm, place: PlaceForm) -> User:
    """A guest who has been playing brings their games along, as on any sign-up."""
    user, typed = current_user(request), form.cleaned_data
    guest = user if user and user.is_guest else None
    with writing_alone():
        if link.has_admin():
            raise Refused(_("This site has been set up already."))
        owner = form.account or accounts.sign_up(
            typed["username"], typed["password"], guest=guest, is_staff=True
        )
        owner.is_staff = owner.is_superuser = True
        owner.save(update_fields=["is_staff", "is_superuser"])
        change_settings(**place.choices(), set_up_at=timezone.now(), origin=origin_of(request))
    return owner


@require_safe
@never_cache
def first_steps(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user is None or not user.is_superuser:
        raise NotAllowed(_("That is for whoever runs this site."))
    context = {
        "audience": site_settings.stored().audience,
        "is_by_invitation": site_settings.is_by_invitation(),
        "is_overruled": site_settings.is_by_invitation() != site_settings.stored().is_by_invitation,
    }
    return render(request, "owner/set_up/first_steps.html", context)


@handles_backups
@_for_the_links_holder
def from_backup(request: HttpRequest, token: str) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        try:
            return _start_from(request, request.FILES.get("backup"))
        except BadInput as refusal:
            problem = str(refusal)
    context = {
        "token": token,
        "problem": problem,
        "most_bytes": settings.TRASH_LARGEST_UPLOAD,
        "most_megabytes": settings.TRASH_LARGEST_UPLOAD // 1_000_000,
        "too_large": link.too_large(),
        "has_games": Game.objects.exists(),
        "offers_account": False,
    }
    status = BadInput.status if problem else 200
    return render(request, "owner/set_up/upload.html", context, status=status)


def _start_from(request: HttpRequest, upload: "UploadedFile[bytes] | None") -> HttpResponse:
    if upload is None:
        raise BadInput(_("Choose a file first."))
    if (upload.size or 0) > settings.TRASH_LARGEST_UPLOAD:
        raise BadInput(link.too_large())
    found = _restore(upload)
    request.session.flush()
    request.user = AnonymousUser()
    old = site_settings.stored()
    # An earlier release did not note whether a variable kept strangers out.
    is_closed_now = old.is_closed_by_variable is None
    change_settings(
        origin=origin_of(request),
        is_by_invitation=is_closed_now or old.is_closed_by_variable or old.is_by_invitation,
        time_zone=old.zone_of_variable or old.time_zone,
    )
    note_variables()
    onwards = url_with_next("login", reverse("owner:site"))
    if not found.admins:
        onwards = link.path(found.new_secret)
    return restored_page(request, found, onwards, is_closed_now=is_closed_now and found.admins)


def restored_page(
    request: HttpRequest, found: restoring.Found, onwards: str, **more: object
) -> HttpResponse:
    context = {"found": found, "onwards": onwards, "offers_account": False, **more}
    context["is_by_invitation"] = site_settings.is_by_invitation()
    return render(request, "owner/set_up/restored.html", context)


def _restore(upload: "UploadedFile[bytes]") -> restoring.Found:
    try:
        data_folder.prepare(settings.DATA_DIR)
        backups.require_room(3 * (upload.size or 0), settings.DATA_DIR)
        with scratch_file(settings.DATA_DIR) as path:
            with path.open("wb") as file:
                file.writelines(upload.chunks())
            return restoring.restore(path, require_logins)[1]
    except (SetupError, OSError) as error:
        raise BadInput(why_not(error)) from None


def require_logins(found: restoring.Found) -> None:
    if not found.logins_hold:
        raise BadInput(
            _(
                "That backup’s site had another secret, so all its guests would be lost. "
                "Set TRASH_SECRET_KEY here as it was there, or unset it if it was not set there."
            )
        )


def why_not(error: Exception) -> str:
    """Says why a file cannot be restored, without the paths that a command gives."""
    match error:
        case restoring.NotOurs():
            return _("That file is not a Trash backup. A backup’s name ends in .sqlite3 or .dump.")
        case backups.Damaged():
            return _("That backup is damaged or cut short. Copy it again, or use an older one.")
        case backups.FromNewerRelease():
            return _("That backup is from a newer release of Trash. Upgrade this site first.")
        case restoring.NeedsPostgreSQL():
            return _("That backup is from a site on PostgreSQL. Set DATABASE_URL here first.")
    return f"{reason_of(error)}."
