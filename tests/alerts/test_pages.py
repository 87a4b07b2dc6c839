"""The offer at a table, the reasons on the page, and where a link lands."""

import pytest
from django.test import Client

from tests.alerts.support import leave, subscribed, waited_for
from tests.support import factories as f

pytestmark = pytest.mark.django_db

OFFER, MOMENT = 'id="alerts-offer"', 'data-alerts-moment="now"'


def page_of(game, user, secure=True):
    return f.client_of(user).get(game.get_absolute_url(), secure=secure).text


def test_the_moment_comes_when_the_other_player_is_away():
    ann, bob = f.guest(), f.guest()
    game = f.playing(ann, bob)
    assert (OFFER in page_of(game, ann), MOMENT in page_of(game, ann)) == (True, False)
    leave(game, bob)
    assert MOMENT in page_of(game, ann)


def test_it_is_not_offered_where_it_is_of_no_use():
    ann, bob = f.guest(), f.guest()
    mia = f.child(ann)
    for game, user in [
        (f.playing(ann, "easy"), ann),
        (f.playing(ann, bob, turn_seconds=180), ann),
        (f.finished(ann, bob), ann),
        (f.playing(ann, bob), f.guest()),
        (f.playing(bob, mia), mia),
    ]:
        assert "/alerts/" not in page_of(game, user)


def test_it_is_not_offered_again(service):
    ann, bob = f.guest(), f.guest()
    game = f.playing(ann, bob)
    f.client_of(ann).post("/alerts/no-thanks/")
    subscribed(service, bob)
    for user in (ann, bob):
        assert OFFER not in page_of(game, user)
        assert "/alerts/?next=" in page_of(game, user)


def test_without_https_the_page_says_why_and_only_mail_is_offered(settings):
    ann = f.guest()
    game, page = f.playing(ann, f.guest()), f.client_of(ann).get("/alerts/").text
    assert ("HTTPS" in page, "Turn on notifications" in page) == (True, False)
    assert OFFER not in page_of(game, ann, secure=False)
    settings.TRASH_MAIL_CONFIGURED = True
    assert OFFER in page_of(game, ann, secure=False)


@pytest.mark.parametrize(("person", "words"), [(f.guest, "That’s me"), (f.account, "back in your")])
def test_a_link_opened_in_another_browser_explains_and_logs_nobody_in(person, words):
    gran = person()
    game, elsewhere = waited_for(gran), Client()
    table = game.get_absolute_url()
    link = f"{table}?seat={game.seats.get(user=gran).pk}"
    assert words in elsewhere.get(link).text
    assert not elsewhere.session.keys()
    assert f.client_of(gran).get(link)["Location"] == table
    assert elsewhere.get(f"{table}?seat=x")["Location"] == table
