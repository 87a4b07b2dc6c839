"""A form acts once, and only for the person whom its page was drawn for. No script runs here."""

import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.models import Game, Submission
from games.people.services import moderation
from games.site import services
from tests.site.support import Visitor
from tests.support import factories as f
from tests.support.forms import form_on, same_browser
from tests.support.racing import race
from tests.support.servers import ROOT, Server

pytestmark = pytest.mark.django_db
NEW = {"username": "Nia", "password": "a new long phrase"}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def double_tap(browser, action, fields):
    """The browser throws the first reply away."""
    first, second = same_browser(browser).post(action, fields), browser.post(action, fields)
    assert (second.status_code, second.get("Location")) == (302, first["Location"])
    return second


def who(browser):
    return browser.get("/").context["user"]


def test_every_form_that_posts_has_its_keys():
    """A partial that a socket may push is handed them, as `csrf`."""
    keys = ("{% form_keys %}", "{{ csrf }}", '{% include "people/_fields.html"')
    forms = [
        (path.name, form)
        for path in ROOT.glob("templates/**/*.html")
        for form in re.findall(r"<form\b.*?</form>", path.read_text("utf-8"), re.S)
        if 'method="post"' in form
    ]
    assert forms
    assert [name for name, form in forms if not any(key in form for key in keys)] == []


def test_a_new_visitor_joins_once_and_gets_the_seat(browser):
    url = f.waiting(f.account()).get_absolute_url()
    double_tap(browser, f"{url}join/", form_on(browser, url, f"{url}join/"))
    assert [seat.user for seat in Game.objects.get().seats.all()][1:] == [who(browser)]
    assert User.objects.filter(is_guest=True).count() == 1


@pytest.mark.parametrize("as_guest", [False, True])
@pytest.mark.parametrize("keeps_cookies", [False, True])
def test_signing_up_twice_ends_logged_in(browser, as_guest, keeps_cookies):
    if as_guest:
        browser.force_login(f.guest(), "games.accounts.backend.NameBackend")
    fields = form_on(browser, "/accounts/signup/", "/accounts/signup/") | NEW
    if keeps_cookies:
        browser.post("/accounts/signup/", fields)
    double_tap(browser, "/accounts/signup/", fields)
    assert (who(browser).username, User.objects.count()) == ("Nia", 1)


def test_a_reset_link_tapped_twice_ends_logged_in(browser):
    link = moderation.reset_link_path(ann := f.account())
    double_tap(browser, link, form_on(browser, link, "") | NEW)
    assert who(browser) == ann


def test_a_new_page_other_answers_a_later_time_and_no_key_all_act_afresh(browser):
    fields = form_on(browser, "/lobby/", "/quick/")
    browser.post("/play/", fields)
    browser.post("/play/", form_on(browser, "/", "/play/"))
    browser.post("/play/", fields | {"more": "1"})
    Submission.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    browser.post("/play/", fields)
    del fields["form_key"]
    browser.post("/play/", fields)
    browser.post("/play/", fields)
    assert Game.objects.count() == 6
    services.forget_old_submissions(timezone.now() + services.KEPT)
    assert not Submission.objects.exists()


def test_a_key_alone_lets_nobody_in(browser):
    fields = form_on(browser, "/", "/play/")
    browser.post("/play/", fields)
    thief = Client(enforce_csrf_checks=True)
    assert thief.post("/play/", fields).status_code == 403
    own_token = form_on(thief, "/", "/play/")["csrfmiddlewaretoken"]
    thief.post("/play/", fields | {"csrfmiddlewaretoken": own_token})
    assert who(thief) != who(browser)


def test_a_refused_form_can_be_sent_again_at_once(browser):
    fields = form_on(browser, "/lobby/", "/quick/") | {"seats": "9"}
    assert browser.post("/quick/", fields).status_code == 422
    assert not Submission.objects.exists()


@pytest.mark.parametrize("next_person", ["Bob", None])
def test_a_page_drawn_for_one_person_never_acts_as_another(browser, next_person):
    ann, bob = f.account("Ann"), f.account("Bob")
    browser.force_login(ann, "games.accounts.backend.NameBackend")
    rename = form_on(browser, "/accounts/settings/", "/accounts/settings/name/")
    browser.post("/accounts/logout/", rename)
    if next_person:
        login = form_on(browser, "/accounts/login/", "/accounts/login/")
        browser.post("/accounts/login/", login | {"username": "Bob", "password": f.PASSWORD})
    rename["csrfmiddlewaretoken"] = browser.cookies[settings.CSRF_COOKIE_NAME].value  # as forms.js
    for action in ("/accounts/settings/name/", "/play/"):
        reply = browser.post(action, rename | {"username": "Nia"})
        assert (reply.status_code, "This page is out of date" in reply.text) == (403, True)
    assert (list(User.objects.order_by("pk")), Game.objects.count()) == ([ann, bob], 0)
    assert not User.objects.filter(username="Nia").exists()


def test_a_late_poll_does_not_log_out_someone_who_has_just_signed_up(browser):
    browser.post("/play/", form_on(browser, "/", "/play/"))
    late = same_browser(browser)
    browser.post(
        "/accounts/signup/", form_on(browser, "/accounts/signup/", "/accounts/signup/") | NEW
    )
    assert settings.SESSION_COOKIE_NAME not in late.get("/lobby/").cookies


def test_taps_that_reach_two_processes_at_once_act_once(server):
    first = Visitor(server)
    fields = {"form_key": "0.key"}
    first.get("/")
    with Server() as other:
        taps = [Visitor(each) for each in (server, other, server, other)]
        for tap in taps:
            tap.cookies["csrftoken"] = first.cookies["csrftoken"].value
        replies = race(*[lambda tap=tap: tap.post("/friends/", fields) for tap in taps])
    assert {reply.headers["Location"] for reply in replies} == {
        Game.objects.get().get_absolute_url()
    }
    assert len({tap.session_cookie.value for tap in taps}) == User.objects.count() == 1
