"""Is the site well? Each check gives a fact, and each problem its cure."""

import ipaddress
import platform
import shutil
import sqlite3
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from games.admin.lists import actor_of, short_time
from games.models import Destination, Failure
from games.models.alerts import MAIL
from games.site.queries import COPY_IS_LATE
from games.site.tags import leads_only_here
from games.site.views.shortcuts import origin_for_mail, origin_of
from games.tools import outcomes, site_settings
from trash_site.command import version
from trash_site.database import alarms, backups, upgrades

BACKUP_IS_LATE = timedelta(days=2)
LEAST_FREE_BYTES = 200_000_000


class Check(NamedTuple):
    title: str
    fact: str
    state: Literal["well", "off", "advice", "problem"] = "well"
    cure: str = ""
    failures: Sequence[Failure] = ()


def checks(request: HttpRequest, listed: Sequence[backups.Backup]) -> list[Check]:
    failures = list(Failure.objects.order_by("-last_at"))
    size, now = backups.size_of(backups.own_file()), timezone.now()

    def of(part: str) -> list[Failure]:
        return [each for each in failures if each.part.partition(" ")[0] == part]

    return [
        Check("Version", f"{version()} and Python {platform.python_version()}."),
        _database(size),
        _disk(size),
        _last_backup(listed, _lasting(of(outcomes.BACKUP)), now),
        _copy(_lasting(of(outcomes.COPY)), now),
        _mail(request, of(outcomes.MAIL)),
        _push(request, of(outcomes.PUSH)),
        _address(request),
    ]


def _lasting(failures: Sequence[Failure]) -> Failure | None:
    return next((each for each in failures if not each.is_over), None)


def _database(size: int) -> Check:
    if connection.vendor == "sqlite":
        kind = f"SQLite {sqlite3.sqlite_version}"
    else:
        kind = f"PostgreSQL {connection.get_database_version()[0]}"
    cure = upgrades.encoding_cure()
    return Check(
        "Database", f"{kind}, {filesizeformat(size)}.", "problem" if cure else "well", cure
    )


def _disk(size: int) -> Check:
    folder = next(each for each in (settings.DATA_DIR, *settings.DATA_DIR.parents) if each.exists())
    free, wanted = shutil.disk_usage(folder).free, max(LEAST_FREE_BYTES, 3 * size)
    fact = f"{filesizeformat(free)} free."
    if free >= wanted:
        return Check("Disk", fact)
    cure = (
        f"Backups and upgrades need {filesizeformat(wanted)}, so delete old backups below, "
        "or make room on that disk."
    )
    return Check("Disk", fact, "problem", cure)


def _last_backup(listed: Sequence[backups.Backup], failure: Failure | None, now: datetime) -> Check:
    title = "Last backup"
    fact = f"{short_time(listed[0].made_at)}." if listed else "None yet."
    if not settings.TRASH_BACKUPS_KEPT:
        cure = "Daily backups are off. To have them, unset TRASH_BACKUPS_KEPT."
        return Check(title, fact, "advice", cure)
    if failure:
        return Check(title, f"{fact} {alarms.TITLES[failure.part]}.", "problem", failure.reason)
    if not listed:
        return Check(title, "None yet. The first is made within a minute.")
    if now - listed[0].made_at > BACKUP_IS_LATE:
        return Check(title, fact, "problem", "Press “Back up now”, and see what it says.")
    return Check(title, f"{fact} One is made each day.")


def _copy(failure: Failure | None, now: datetime) -> Check:
    title, stored = "A copy elsewhere", site_settings.stored()
    if not stored.backup_folder:
        cure = (
            "Choose a second folder below, such as a USB disk, or download a backup now and then."
        )
        return Check(title, "None: every backup is on the site’s own disk.", "advice", cure)
    fact = f"Nothing has been copied to {stored.backup_folder}."
    if stored.copied_at:
        fact = f"Last copied to {stored.backup_folder} on {short_time(stored.copied_at)}."
    if failure:
        return Check(title, f"{fact} That has stopped.", "problem", failure.reason)
    if not stored.copied_at or now - stored.copied_at > COPY_IS_LATE:
        cure = "See that daily backups are being made, and choose the second folder again."
        return Check(title, fact, "problem", cure)
    return Check(title, fact)


def _mail(request: HttpRequest, failures: Sequence[Failure]) -> Check:
    if not site_settings.sends_mail():
        fact = "Off. With it, people can reset a password and be told of their turn."
        return Check("Mail", fact, "off")
    fact = f"Sent through {site_settings.mail_server().get('host', settings.EMAIL_HOST)}."
    if not _lasting(failures):
        advice, links = "", origin_for_mail(request)
        if settings.TRASH_ANSWERS_TO_ANY_ADDRESS:
            fact += f" Its links lead to {links}."
            if leads_only_here(links):
                advice = "Open this page by the address that others use, and press “Save”."
        if not (advice or actor_of(request).email):
            advice = "To be told if backups fail, add an email address in your account’s settings."
        return Check("Mail", fact, "advice" if advice else "well", advice, failures)
    where = "TRASH_EMAIL_URL" if settings.TRASH_MAIL_CONFIGURED else "the settings below"
    cure = f"Check {where} against what your provider gives, and press “Send a test”."
    return Check("Mail", f"{fact} That is failing.", "problem", cure, failures)


def _push(request: HttpRequest, failures: Sequence[Failure]) -> Check:
    count = Destination.objects.exclude(service=MAIL).count()
    fact = f"{count:,} browser{' gets' if count == 1 else 's get'} alerts of a turn."
    fact = fact if count else "On. Nobody has asked for alerts yet."
    if _lasting(failures):
        cure = (
            "Check that this computer can reach the internet on port 443, "
            "and that its clock and its root certificates are up to date."
        )
        return Check("Push", f"{fact} That is failing.", "problem", cure, failures)
    if not (count or request.is_secure() or leads_only_here(origin_of(request))):
        return Check("Push", "Off. Browsers allow it only at an https address.", "off")
    return Check("Push", fact, failures=failures)


def _address(request: HttpRequest) -> Check:
    """As this very request shows it. What strangers send proves nothing."""
    title, here, public = "Address and proxy", origin_of(request), settings.TRASH_PUBLIC_URL
    caller, hops = request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", "")
    # trash_site.server.proxies gives no port to a caller whom a trusted proxy has named.
    is_believed = request.META.get("REMOTE_PORT") == "0"

    def problem(fact: str, cure: str) -> Check:
        return Check(title, fact, "problem", cure)

    if not public and (hops or "X-Forwarded-Proto" in request.headers):
        host = request.headers.get("X-Forwarded-Host") or request.get_host()
        return problem(
            "The site is behind a proxy, and does not know its own address.",
            f"Start it with TRASH_PUBLIC_URL=https://{host[:253]}",
        )
    if hops and not (is_believed and (_is_on_internet(caller) or "," not in hops)):
        return problem(
            f"Every visitor seems to come from {caller}, so all share one set of limits.",
            "If that is your proxy, add it to TRASH_TRUSTED_PROXIES.",
        )
    if settings.SECURE_SSL_REDIRECT and not hops:
        return problem(
            "The proxy does not say who is calling, so all visitors share one set of limits.",
            "Make it send the header X-Forwarded-For.",
        )
    if not request.is_secure() and _is_on_internet(caller):
        return problem(
            f"At {here}, passwords cross the internet unencrypted.",
            "Put Caddy or a tunnel in front, and set TRASH_PUBLIC_URL to its https address.",
        )
    if public and here != public:
        cure = "If people cannot open that, correct TRASH_PUBLIC_URL."
        return Check(title, f"You are at {here}, and links lead to {public}.", "advice", cure)
    if leads_only_here(settings.TRASH_LINK_ORIGIN or here):
        cure = "For other devices, start the site with --lan, or put it online."
        if settings.TRASH_ANSWERS_TO_ANY_ADDRESS:
            cure = "Before you invite anyone, open the site by this computer’s network address."
        return Check(title, f"Links that begin {here} work only on this computer.", "advice", cure)
    where = "through its proxy" if hops else "on your own network"
    return Check(title, f"{settings.TRASH_LINK_ORIGIN or here}, {where}.")


def _is_on_internet(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_global
    except ValueError:
        return False
