from datetime import UTC, datetime, timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from games.models import Failure, Result, SiteSettings, Standing
from games.results.services.ledger import rebuild
from games.tools import site_settings
from tests.alerts.stand_ins import Mailbox
from tests.owner.support import PAGE, said, save, set_up, settings_form
from tests.results.support import ended
from tests.site.support import Visitor
from tests.support import factories as f
from tests.support.ports import free_port
from tests.support.servers import wait_until

SECRET = "hunter2 is it"


@pytest.fixture
def smtp(settings):
    def check(server, session, envelope, mechanism, login):
        is_right = (login.login, login.password) == (b"me@example.org", SECRET.encode())
        return AuthResult(success=is_right, handled=False)

    controller = Controller(
        Mailbox(),
        hostname="127.0.0.1",
        port=free_port(),
        ready_timeout=30,
        authenticator=check,
        auth_require_tls=False,
    )
    controller.start()
    settings.EMAIL_BACKEND = "games.tools.mail.EmailBackend"
    controller.fields = {
        "mail_host": f" SMTP://LocalHost:{controller.port}/ ",
        "mail_security": "smtp",
        "mail_user": "me@example.org",
        "mail_secret": SECRET,
    }
    yield controller
    controller.stop()


def test_the_name_is_on_every_page_as_text(admin):
    save(admin, name="  <b>Novak</b>   cards ")
    for page in ("/", "/no-such-page/", "/admin/"):
        assert "&lt;b&gt;Novak&lt;/b&gt; cards" in admin.get(page).text
    assert admin.get("/manifest.webmanifest").json()["name"] == "<b>Novak</b> cards"
    assert LogEntry.objects.get().change_message == "Changed: The site’s name."
    save(admin, name="")
    assert "· Trash</title>" in admin.get("/").text


def test_a_stale_tab_changes_only_what_was_changed_in_it(admin):
    stale = settings_form(admin, name="Novak cards")
    save(admin, is_by_invitation="on")
    admin.post(PAGE, stale)
    assert (site_settings.name(), site_settings.is_by_invitation()) == ("Novak cards", True)
    save(admin, is_by_invitation=None)
    assert Client().get("/leaderboard/").status_code == 200


def test_choosing_a_school_closes_the_site_and_choosing_the_public_does_not_open_it(admin):
    for audience in ("school", "public"):
        save(admin, audience=audience)
        assert "Only people with a link can come in" in said(admin.get(PAGE))


def test_a_save_at_localhost_leaves_the_address_that_mails_link_to(admin, settings):
    settings.ALLOWED_HOSTS = ["*"]
    for host in ("localhost", "192.168.1.5", "localhost"):
        admin.post(PAGE, HTTP_HOST=host)
    assert site_settings.stored().origin == "http://192.168.1.5"


def test_a_variable_wins_and_the_page_says_so(admin, settings):
    save(admin, is_by_invitation="on", time_zone="Asia/Tokyo", audience="school")
    names = ("TRASH_INVITATION_ONLY", "TRASH_TIME_ZONE", "TRASH_LIMIT_SCALE", "TRASH_EMAIL_URL")
    settings.TRASH_VARIABLES, settings.TRASH_MAIL_CONFIGURED = set(names), True
    settings.EMAIL_HOST_PASSWORD = SECRET
    page = said(admin.get(PAGE))
    assert [name for name in names if name not in page] == []
    assert SECRET not in admin.get(PAGE).text
    save(admin, time_zone="Europe/Paris", mail_host="smtp.example.org")
    assert (site_settings.is_by_invitation(), site_settings.crowd()) == (False, 1)
    assert (str(site_settings.time_zone()), site_settings.mail_server()) == ("UTC", {})
    assert SiteSettings.objects.values_list("time_zone", "mail_host").get() == ("Asia/Tokyo", "")


def test_a_new_time_zone_moves_wins_to_their_weeks(admin):
    ended(f.account(), f.account())
    today = timezone.now().date()
    monday = today - timedelta(days=today.weekday() + 7)
    Result.objects.update(finished_at=datetime(*monday.timetuple()[:3], 5, tzinfo=UTC))
    rebuild()
    weeks = Standing.objects.exclude(week=None).values_list("week", flat=True)
    assert set(weeks.all()) == {monday}
    save(admin, time_zone="pacific/honolulu")
    assert set(weeks.all()) == {monday - timedelta(days=7)}
    assert "19:00" in admin.get("/admin/games/result/").text


def test_mail_is_saved_tested_and_used_and_its_password_is_never_shown(admin, smtp):
    save(admin, **smtp.fields, test="1", test_to="owner@example.org")
    page = admin.get(PAGE)
    assert "took a test for owner@example.org" in said(page)
    sealed = SiteSettings.objects.get().mail_password
    assert SECRET not in page.text + sealed
    assert sealed not in page.text
    save(admin, mail_sender="St. Mary: cards, etc <cards@example.org>")
    f.account("Ann", email="ann@example.org")
    Client().post("/accounts/reset/", {"email": "ann@example.org"})
    mails = [(mail["From"], mail["To"]) for mail in smtp.handler.mails]
    assert mails == [
        ("me@example.org", "owner@example.org"),
        ('"St. Mary: cards, etc" <cards@example.org>', "ann@example.org"),
    ]
    save(admin, mail_host="")
    assert not site_settings.sends_mail()
    assert SiteSettings.objects.get().mail_password == ""


def test_a_failed_test_says_why_until_mail_works(admin, smtp):
    save(admin, **smtp.fields | {"mail_secret": "wrong"}, test="1", test_to="owner@example.org")
    page = said(admin.get(PAGE))
    assert "The test was not sent: 535" in page
    assert "1 problem" in page
    save(admin, mail_secret=SECRET, test="1", test_to="owner@example.org")
    page = said(admin.get(PAGE))
    assert "Is it well? Yes" in page
    assert "mail: 535" in page
    assert Failure.objects.get().is_over


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"name": "x" * 31}, "at most 30"),
        ({"name": "a\u202eb"}, "cannot be shown"),
        ({"time_zone": "Mars/Olympus"}, "Pick one"),
        ({"mail_host": "other.example.org", "mail_security": "smtps"}, "Type the password for"),
        ({"mail_user": "you"}, "Type the password for"),
        ({"mail_host": "other.example.org", "mail_secret": SECRET}, "unencrypted"),
        ({"mail_host": "two words"}, "no server’s name"),
        ({"mail_host": "localhost:99999"}, "no server’s name"),
        ({"mail_port": "465"}, "goes with SSL/TLS"),
        ({"mail_secret": "pässword"}, "no accents"),
        ({"mail_sender": "a@example.org\nBcc: b@example.org"}, "Give an address"),
        ({"test": "1", "test_to": ""}, "Say where"),
    ],
)
def test_what_cannot_work_is_refused_and_changes_nothing(admin, smtp, change, words):
    save(admin, **smtp.fields)
    before = SiteSettings.objects.values().get()
    reply = save(admin, **{"name": "Changed too"} | change)
    assert words in said(reply)
    assert SECRET not in reply.text
    assert SiteSettings.objects.values().get() == before


def test_a_change_reaches_every_process_and_outlasts_a_restart(site):
    with site.server() as one, site.server() as other:
        owner, stranger = set_up(one, audience="public"), Visitor(other)
        assert stranger.get("/leaderboard/").status == 200
        save(owner, name="Novak cards", is_by_invitation="on")
        wait_until(lambda: stranger.get("/leaderboard/").status == 403)
        assert "Novak cards" in stranger.get("/").text
    with site.server() as again:
        assert Visitor(again).get("/leaderboard/").status == 403
        assert "/set-up/" not in again.output()


def test_a_container_answers_to_its_hosts_address_and_mails_only_the_owners(site, smtp):
    server = site.server()
    server.arguments += ["--host", "0.0.0.0"]
    with server:
        owner = set_up(server)
        for name, status in [("192.168.1.5", 200), ("nas.local", 200), ("rebound.example", 400)]:
            assert Visitor(server).get("/", Host=f"{name}:8000").status == status
        assert "by its network address" in said(owner.get(f"/t/{owner.open_table()}/"))
        save(owner, **smtp.fields)
        site.query("UPDATE accounts_user SET email = 'petra@example.org'")
        pupil = Visitor(server, Host="192.168.1.66", Origin="http://192.168.1.66")
        pupil.get("/accounts/reset/")
        pupil.post("/accounts/reset/", {"email": "petra@example.org"}, Origin="http://192.168.1.66")
        (mail,) = smtp.handler.mails
        assert f"{server.url}/accounts/reset/" in mail.get_content()
