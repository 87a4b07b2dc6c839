"""Someone who keeps coming is never logged out."""

import time
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.people.queries.sessions import is_current, login_by_cookie
from games.people.services import moderation
from games.site.services import RENEWED_AT
from tests.support import factories as f

pytestmark = pytest.mark.django_db

PEOPLE = {
    "guest": f.guest,
    "account": f.account,
    "child's device": lambda: f.child(f.guest()),
    "chosen child": lambda: f.chosen(f.child(f.guest())),
}


def nearly_expired(user, *, from_first_release=False):
    client = f.client_of(user)
    session = client.session
    session[RENEWED_AT] = time.time() - 24 * 3600
    if from_first_release:
        del session[RENEWED_AT]
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    return client


def days_left():
    return (Session.objects.get().expire_date - timezone.now()).days


def writes_nothing(client):
    with CaptureQueriesContext(connection) as queries:
        reply = client.get("/rules/")
    only_reads = all(query["sql"].lstrip("(").startswith("SELECT") for query in queries)
    return only_reads and settings.SESSION_COOKIE_NAME not in reply.cookies


@pytest.mark.parametrize("who", PEOPLE)
def test_a_session_and_its_cookies_are_renewed_once_a_day(who):
    user = PEOPLE[who]()
    client = nearly_expired(user)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    socket = login_by_cookie(client.session.session_key)
    cookies = client.get("/rules/").cookies
    session, language = cookies[settings.SESSION_COOKIE_NAME], cookies["django_language"]
    assert (session.value, language.value) == (socket.session_key, "fr")
    assert session["max-age"] == language["max-age"] == settings.SESSION_COOKIE_AGE
    assert (session["httponly"], session["samesite"]) == (True, "Lax")
    assert days_left() == 399
    assert is_current(socket)
    assert login_by_cookie(session.value).user_id == user.pk
    assert writes_nothing(client)


def test_a_session_from_the_first_release_is_renewed():
    cookies = nearly_expired(f.guest(), from_first_release=True).get("/").cookies
    assert days_left() == 399
    assert settings.LANGUAGE_COOKIE_NAME not in cookies


def test_nothing_is_written_for_a_visitor_or_a_new_login(client):
    assert writes_nothing(client)
    assert writes_nothing(f.client_of(f.guest()))


def test_a_session_is_renewed_during_a_ban():
    client = nearly_expired(banned := f.guest())
    moderation.ban(banned)
    client.get("/")
    assert days_left() == 399


def test_a_new_choice_of_language_beats_the_renewal():
    client = nearly_expired(f.guest())
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    assert client.post("/language/", {"language": "es"}).cookies["django_language"].value == "es"
