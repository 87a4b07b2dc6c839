import os
import re
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Failure
from games.site import services
from games.tools import outcomes
from tests.owner.support import PAGE, said
from tests.support import factories as f
from trash_site.database import alarms, backups

PUBLIC = "https://trash.example.org"
THROUGH_PROXY = {"REMOTE_PORT": "0", "REMOTE_ADDR": "8.8.8.8", "HTTP_X_FORWARDED_FOR": "8.8.8.8"}


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR, settings.TRASH_BACKUPS_KEPT = tmp_path, 7
    settings.ALLOWED_HOSTS = ["*"]


def check(client, name, **request):
    """Its state, and its words."""
    html = client.get(PAGE, **request).text
    state, text = re.search(rf'<li class="(\w+)" id="{name}">(.*?)</li>', html, re.DOTALL).groups()
    return state, said(SimpleNamespace(text=text))


def test_a_new_site_is_well_and_says_what_it_is(admin):
    assert "Is it well? Yes" in said(admin.get(PAGE))
    assert re.match(r"Version trash-site \d", check(admin, "version")[1])
    assert re.search(rf"{connection.display_name} \d.* [KM]B", check(admin, "database")[1])
    assert check(admin, "a-copy-elsewhere")[0] == "advice"


def test_it_is_for_superusers_alone(mod):
    assert mod.get(PAGE).status_code == 403
    assert PAGE not in mod.get("/admin/").text + mod.get("/").text


def test_a_disk_that_is_nearly_full(admin, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10_000_000))
    state, words = check(admin, "disk")
    assert (state, "make room" in words) == ("problem", True)


def test_a_backup_that_is_late_or_failing(admin):
    backups.usual_folder().mkdir()
    (old := backups.usual_folder() / "daily-2020-01-01.sqlite3").touch()
    assert check(admin, "last-backup")[0] == "well"
    os.utime(old, (0, 0))
    assert check(admin, "last-backup")[0] == "problem"
    assert "backups need your attention" not in admin.get("/").text
    alarms.sound(outcomes.BACKUP, "Make 60 MB of room.")
    services.store_outcomes(timezone.now())
    assert "Make 60 MB of room" in check(admin, "last-backup")[1]
    assert "backups need your attention" in admin.get("/").text
    assert "Backups need your attention" in admin.get("/admin/").text
    assert "backups need" not in f.client_of(f.account()).get("/").text


def test_the_owner_is_mailed_once_for_each_time_that_it_stops(root, settings, mailoutbox):
    settings.TRASH_MAIL_CONFIGURED, root.email = True, "root@example.org"
    root.save()
    for _ in range(3):
        alarms.sound(outcomes.COPY, "Plug it in.")
        alarms.sound(outcomes.COPY, "Plug it in.")
        services.store_outcomes(timezone.now())
    assert [(mail.to, "Plug it in." in mail.body) for mail in mailoutbox] == [([root.email], True)]
    outcomes.worked(outcomes.COPY)
    services.store_outcomes(timezone.now())
    alarms.sound(outcomes.COPY, "Plug it in.")
    assert len(mailoutbox) == 2


def test_one_push_service_working_does_not_hide_anothers_failures(admin):
    for number in range(20):
        outcomes.failed("push push.apple.com", f"it answered {400 + number}")
    outcomes.worked("push fcm.googleapis.com")
    services.store_outcomes(timezone.now())
    state, words = check(admin, "push")
    assert (state, words.count("push.apple.com"), "419" in words) == ("problem", 5, True)
    services.clear_away(timezone.now() + timedelta(days=8))
    assert not Failure.objects.exists()


@pytest.mark.parametrize(
    ("public", "request_", "state", "words"),
    [
        ("", {"HTTP_HOST": "localhost:8000"}, "advice", "--lan"),
        (
            "",
            {"HTTP_HOST": "192.168.1.5:8000", "REMOTE_ADDR": "192.168.1.9"},
            "well",
            "own network",
        ),
        ("", {"REMOTE_ADDR": "8.8.8.8"}, "problem", "unencrypted"),
        ("", {"HTTP_X_FORWARDED_FOR": "8.8.8.8"}, "problem", "TRASH_PUBLIC_URL=https://"),
        (PUBLIC, THROUGH_PROXY, "well", "through its proxy"),
        (PUBLIC, {}, "problem", "X-Forwarded-For"),
        (PUBLIC, THROUGH_PROXY | {"HTTP_HOST": "other.example.org"}, "advice", "links lead to"),
        (
            PUBLIC,
            {
                **THROUGH_PROXY,
                "REMOTE_ADDR": "10.0.0.2",
                "HTTP_X_FORWARDED_FOR": "8.8.8.8,10.0.0.2",
            },
            "problem",
            "TRASH_TRUSTED_PROXIES",
        ),
    ],
)
def test_the_address_and_the_proxy(admin, settings, public, request_, state, words):
    settings.TRASH_PUBLIC_URL = settings.TRASH_LINK_ORIGIN = public
    settings.SECURE_SSL_REDIRECT = bool(public)
    request_ = {"HTTP_HOST": "trash.example.org", "secure": bool(public), **request_}
    found = check(admin, "address-and-proxy", **request_)
    assert (found[0], words in found[1]) == (state, True), found
