"""The privacy page says what is true of this site, and nothing that is not."""

import logging
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.conf import settings as site
from django.utils import timezone

from games.site import queries, services
from games.site.live import CLEAN_UP_SECONDS
from games.site.queries import PASS_LASTS
from tests.support import factories as f

pytestmark = pytest.mark.django_db

# Each of our tables, and the words that own up to it. A new one needs words, or to hold no person.
TOLD = {
    "a made-up name and a face": ["User"],
    "with every move and its time": ["Game", "Seat", "Move"],
    "your results and rating": ["Result", "Standing"],
    "Your puzzles, with your moves and hints": ["PuzzleResult", "PuzzleSitting"],
    "steps of the trail": ["StepResult", "StepSitting", "StarTotal"],
    "stickers you have been shown": ["ShownSticker"],
    "rounds and cups": ["Round", "Cup", "CupPlayer"],
    "A request to join a club": ["JoinRequest"],
    "that you are there": ["Presence"],
    "Your clubs": ["Club", "Membership"],
    "the people whom you block": ["Block"],
    "reports of a name": ["Report"],
    "an address for your browser": ["Destination", "AlertSettings", "Alert", "Delivery"],
    "has said yes to": ["Approval"],
    "the spot that they tap first": ["FirstTap"],
    "their own device, or a class’s tablet": ["Device", "PupilLogin"],
    "keep their games with you": ["FormerMember"],
    "If an admin removed a name": ["RemovedName"],
    "keep you logged in": ["KeepOffer"],
    "The card sets that you make": ["OwnSet"],
    "one of its stations": ["Station"],
    "hand a pupil, with their history": ["Handover"],
    "put on a TV": ["Showing"],
    "protect forms": ["Submission"],
}
HOLD_NO_PERSON = {"PushKey", "SiteSettings", "Failure"}


def words(client, **options):
    return " ".join(client.get("/privacy/", **options).text.split())


def test_it_owns_up_to_every_table(client):
    ours = [model for app in ("games", "accounts") for model in apps.all_models[app].values()]
    stored = {model.__name__ for model in ours if not model._meta.auto_created}
    assert stored - HOLD_NO_PERSON == {name for names in TOLD.values() for name in names}
    page = words(client, secure=True)
    assert [told for told in TOLD if told not in page] == []


def test_its_periods_are_the_codes(client, settings):
    settings.TRASH_INVITATION_ONLY = True
    page = words(client)
    assert f"not visited for over {queries.UNUSED_GUEST.days - 1} days" in page
    assert f"may go after {queries.EMPTY_GUEST.days} days" in page
    assert f"for {site.TRASH_BACKUP_DAYS} days at most" in page
    assert f"unused for {queries.UNUSED_CLASS.days // 30} months" in page
    periods = {
        "for 400 days": timedelta(seconds=site.SESSION_COOKIE_AGE) == timedelta(days=400),
        "for a day": PASS_LASTS.days == 1,
        "up to an hour": site.AXES_COOLOFF_TIME.seconds + CLEAN_UP_SECONDS <= 3600,
    }
    assert [told for told, is_true in periods.items() if not (is_true and told in page)] == []


@pytest.mark.parametrize(
    ("setting", "on", "told", "otherwise"),
    [
        ("TRASH_INVITATION_ONLY", True, "This site is by invitation", "open to anyone"),
        ("TRASH_INVITATION_ONLY", True, "search for the name that a grown-up typed", ""),
        ("TRASH_MAIL_CONFIGURED", True, "alerts by email", ""),
    ],
)
def test_it_tells_only_what_applies(client, settings, setting, on, told, otherwise):
    setattr(settings, setting, on)
    assert told in (page := words(client))
    assert not otherwise or otherwise not in page
    setattr(settings, setting, 0)
    assert told not in (page := words(client))
    assert otherwise in page


def test_it_tells_of_push_and_of_a_log_of_requests_only_where_they_can_be(client, caplog):
    assert "notifications" not in words(client)
    assert "not who asked" in words(client)
    with caplog.at_level(logging.DEBUG, "trash_site"):
        assert "lists every page" in words(client)


def test_a_failed_login_is_logged_without_who_and_is_cleared_away(client, caplog):
    f.account("Annabel")
    login = {"username": "Annabel", "password": "wrong"}
    client.post("/accounts/login/", login, REMOTE_ADDR="192.0.2.7")
    assert "login failure" in caplog.text
    assert "192.0.2.7" not in caplog.text
    assert "annabel" not in caplog.text.lower()
    services.clear_away(timezone.now())
    assert AccessAttempt.objects.exists()
    services.clear_away(timezone.now() + site.AXES_COOLOFF_TIME)
    assert not AccessAttempt.objects.exists()


def test_the_footer_and_the_sign_up_form_lead_to_it(client):
    assert 'href="/privacy/"' in f.client_of(f.child(f.guest())).get("/").text
    assert client.get("/accounts/signup/").text.count('href="/privacy/"') == 2
