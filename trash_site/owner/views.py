"""The owner's page: the site's health, its settings and the list of its backups."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE
from django.core.exceptions import PermissionDenied
from django.core.mail import EmailMessage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from games.admin.lists import actor_of
from games.admin.operations import log
from games.site.routes import sends_mail
from games.site.services import change_settings, store_outcomes
from games.site.tags import leads_only_here
from games.site.views.idempotency import changed_nothing
from games.site.views.shortcuts import View, form_page, origin_of, posted
from games.tools import mail, site_settings
from trash_site.database import backups

from . import health
from .forms import SettingsForm

KINDS = {
    "daily-": "Daily",
    "trash-": "By hand",
    "before-upgrade-": "Before an upgrade",
    "before-restore-": "Before a restore",
}
BACKUPS_IN_VIEW = 4
MOST_BACKUPS_LISTED = 100


def for_the_owner(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **parts: Any) -> HttpResponse:
        if not actor_of(request).is_superuser:
            raise PermissionDenied
        site_settings.refresh()  # another process may only just have changed them
        return view(request, **parts)

    return form_page(admin.site.admin_view(checked))


def admin_page(request: HttpRequest, name: str, title: str, **context: object) -> HttpResponse:
    context |= admin.site.each_context(request) | {"title": title, "subtitle": None}
    context["is_nav_sidebar_enabled"] = False
    return changed_nothing(render(request, f"admin/site/{name}.html", context))


def note(request: HttpRequest, what: str) -> None:
    """In admin's log."""
    log(actor_of(request), site_settings.stored(), CHANGE, what)


def kind_of(backup: backups.Backup) -> str:
    name = backup.path.name
    return next((kind for start, kind in KINDS.items() if name.startswith(start)), name)


@sends_mail
@for_the_owner
def your_site(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(posted(request), actor_of(request).email)
    if form.is_valid():
        _save(request, form)
        return redirect("owner:site")
    listed = backups.listed()
    checks = health.checks(request, listed)
    rows = [(backup, kind_of(backup)) for backup in listed[:MOST_BACKUPS_LISTED]]
    return admin_page(
        request,
        "page",
        "Your site",
        form=form,
        checks=checks,
        problems=sum(check.state == "problem" for check in checks),
        newest=rows[:BACKUPS_IN_VIEW],
        older=rows[BACKUPS_IN_VIEW:],
        second_folder=site_settings.stored().backup_folder,
        sends_mail=site_settings.sends_mail(),
        socket=reverse("lobby", "games.live.routing"),
        kept=settings.TRASH_BACKUPS_KEPT,
        days=settings.TRASH_BACKUP_DAYS,
    )


def _save(request: HttpRequest, form: SettingsForm) -> None:
    here, before = origin_of(request), site_settings.stored().origin
    # Links in mail may lead there, so one that others can open is never given up for localhost.
    origin = before if before and leads_only_here(here) and not leads_only_here(before) else here
    change_settings(**form.choices, origin=origin)
    if form.choices:
        parts = {"mail" if name.startswith("mail_") else name for name in form.choices}
        labels = [str(form.fields[part].label) if part != "mail" else "Mail" for part in parts]
        note(request, f"Changed: {', '.join(sorted(labels))}.")
    if form.choices or not form.wants_test:
        who = "Only people with a link" if site_settings.is_by_invitation() else "Anyone"
        is_about_who = form.choices.keys() & {"audience", "is_by_invitation"}
        messages.success(request, f"Saved. {who} can come in." if is_about_who else "Saved.")
    if form.wants_test:
        _send_test(request, form.cleaned_data["test_to"])


def _send_test(request: HttpRequest, to: str) -> None:
    body = f"Mail works at {settings.TRASH_LINK_ORIGIN or origin_of(request)}/\n"
    fault, reason = mail.attempt(EmailMessage(f"{site_settings.name()}: a test", body, to=[to]))
    store_outcomes(timezone.now())
    if fault is None:
        messages.success(request, f"The mail server took a test for {to}. Look in spam too.")
    elif fault == mail.Fault.ADDRESS:
        messages.error(request, f"The mail server would not send to {to}: {reason}")
    else:
        cure = "Check the server, its encryption and port, the login and the sender."
        messages.error(request, f"The test was not sent: {reason.rstrip('.')}. {cure}")
