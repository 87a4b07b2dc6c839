"""What the owner does with backups. One holds everything, so each asks for their password."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.models import AnonymousUser
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from games.accounts.backend import BACKEND
from games.accounts.models import User
from games.admin.lists import actor_of, short_time
from games.models import Failure
from games.people.forms import ConfirmedForm
from games.site.routes import handles_backups
from games.site.services import change_settings
from games.site.views.idempotency import changed_nothing
from games.site.views.shortcuts import View, posted, url_with_next
from games.tools import outcomes, site_settings
from games.tools.errors import BadInput
from trash_site.database import backups, restoring, second_folder
from trash_site.errors import SetupError, reason_of

from .set_up import require_logins, restored_page, why_not
from .views import admin_page, for_the_owner, kind_of, note

DOWNLOAD_BLOCK_BYTES = 256 * 1024


def _after_password(
    request: HttpRequest,
    page: str,
    title: str,
    act: Callable[[], HttpResponse | None],
    form: ConfirmedForm | None = None,
    **context: object,
) -> HttpResponse:
    form = form or ConfirmedForm(actor_of(request), posted(request))
    form.label_suffix = ""
    if form.is_valid():
        try:
            return act() or redirect("owner:site")
        except BadInput as refusal:
            form.add_error(None, str(refusal))
        except (SetupError, OSError) as error:
            form.add_error(None, f"{reason_of(error)}.")
    return admin_page(request, page, title, form=form, days=settings.TRASH_BACKUP_DAYS, **context)


def _for_a_backup(view: Callable[[HttpRequest, backups.Backup], HttpResponse]) -> View:
    def found(request: HttpRequest, name: str) -> HttpResponse:
        for backup in backups.listed():
            if backup.path.name == name:
                return view(request, backup)
        messages.error(request, "That backup is no longer there.")
        return redirect(reverse("owner:site", fragment="backups"))

    return handles_backups(for_the_owner(found))


def _about(backup: backups.Backup) -> dict[str, Any]:
    return {"backup": backup, "kind": kind_of(backup)}


@handles_backups
@for_the_owner
def back_up(request: HttpRequest) -> HttpResponse:
    def act() -> None:
        backups.require_room_for_backup(backups.own_file())
        backups.back_up_now(target := backups.dated_path("trash"))
        note(request, f"Made the backup {target.name}.")
        messages.success(request, "Backed up. It is first in the list, ready to download.")

    return _after_password(request, "back_up", "Back up now", act)


@_for_a_backup
def download(request: HttpRequest, backup: backups.Backup) -> HttpResponse:
    def act() -> HttpResponse:
        note(request, f"Downloaded the backup {backup.path.name}.")
        response: Any = FileResponse(backup.path.open("rb"), as_attachment=True)
        response.block_size = DOWNLOAD_BLOCK_BYTES
        return changed_nothing(response)

    return _after_password(request, "download", "Download", act, **_about(backup))


@_for_a_backup
def delete(request: HttpRequest, backup: backups.Backup) -> HttpResponse:
    def act() -> None:
        backup.path.unlink(missing_ok=True)
        note(request, f"Deleted the backup {backup.path.name}.")
        messages.success(request, "Deleted.")

    return _after_password(request, "delete", "Delete", act, **_about(backup))


@_for_a_backup
def restore(request: HttpRequest, backup: backups.Backup) -> HttpResponse:
    return _after_password(
        request, "restore", "Restore", lambda: _restore(request, backup), **_about(backup)
    )


def _restore(request: HttpRequest, backup: backups.Backup) -> HttpResponse:
    def check(found: restoring.Found) -> None:
        require_logins(found)
        if not found.admins:
            raise BadInput("That backup has no admin in it, so you could not get back in here.")

    owner = actor_of(request)
    backups.require_room(3 * backup.size + backups.size_of(backups.own_file()), backup.path.parent)
    try:
        _previous, found = restoring.restore(backup.path, check)
    except SetupError as error:
        raise BadInput(why_not(error)) from None
    # The sessions have gone back too.
    request.session.flush()
    request.user = AnonymousUser()
    log_in = url_with_next("login", reverse("owner:site"))
    if found.new_secret:
        return restored_page(request, found, log_in)
    messages.success(request, f"The site is back as it was on {short_time(backup.made_at)}.")
    if (owner.pk, owner.date_joined) not in found.admins:
        return redirect(log_in)
    auth.login(request, User.objects.get(pk=owner.pk), BACKEND)
    note(request, f"Restored the backup {backup.path.name}.")
    return redirect("owner:site")


class FolderForm(ConfirmedForm):
    folder = forms.CharField(
        label="Folder",
        help_text="Its whole path, such as /media/usb. Leave it empty to stop copying.",
        required=False,
        max_length=1000,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    field_order = ["folder"]

    def clean_folder(self) -> str:
        typed: str = self.cleaned_data["folder"].strip("\"'")  # as "Copy as path" gives it
        folder = os.path.expanduser(typed)
        if typed and not (typed.isprintable() and os.path.isabs(folder)):
            raise forms.ValidationError("Give the whole path, from the top of the disk.")
        if typed and not settings.TRASH_BACKUPS_KEPT:
            raise forms.ValidationError("Daily backups are off. Unset TRASH_BACKUPS_KEPT first.")
        return typed and os.path.normpath(folder)


@handles_backups
@for_the_owner
def choose_second_folder(request: HttpRequest) -> HttpResponse:
    before = site_settings.stored().backup_folder
    form = FolderForm(actor_of(request), posted(request), initial={"folder": before})

    def act() -> None:
        if chosen := form.cleaned_data["folder"]:
            second_folder.prepare(Path(chosen))
            second_folder.copy_afresh(chosen)
        change_settings(backup_folder=chosen, copied_at=timezone.now() if chosen else None)
        Failure.objects.filter(part=outcomes.COPY).delete()
        note(request, "Chose a second folder." if chosen else "Stopped copying backups.")
        if chosen:
            messages.success(request, f"A new backup is in {second_folder.ours_in(chosen)}.")
        if chosen and second_folder.is_on_own_disk(chosen):
            messages.warning(request, "That is on the site’s own disk, so it helps only if synced.")
        if before and before != chosen:
            left = second_folder.ours_in(before)
            messages.warning(request, f"The copies in {left} stay until you delete them.")

    return _after_password(request, "second_folder", "A second folder", act, form)
