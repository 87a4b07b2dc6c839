"""A browser goes to someone else: nobody is lost by a tap, and nothing of theirs passes on."""

import pytest
from django.test import Client

from games.accounts.models import User
from games.models import Destination
from games.models.alerts import MAIL
from games.people.services import devices
from tests.classes.tablets import School, card_of, who
from tests.people.helpers import log_in, pass_gate
from tests.support import factories as f
from tests.support.forms import form_on, without_tokens

pytestmark = pytest.mark.django_db

WAYS = ["door", "card", "device code", "logout"]


@pytest.fixture
def school():
    return School()


def switch(browser, way, school, **fields):
    if way == "device code":
        return browser.post(f"/device/{devices.make_code(f.child(f.account()))}/", fields)
    path = {"door": school.link, "card": card_of(school.ada), "logout": "/accounts/logout/"}[way]
    return browser.post(path, {"pupil": school.ada.pk, **fields})


def guest_with(thing, school):
    guest = f.guest()
    match thing:
        case "child":
            f.child(guest)
        case "class":
            school.club.memberships.create(user=guest, is_helper=True)
        case "game":
            f.playing(guest, "easy")
        case "address":
            Destination.objects.create(user=guest, service=MAIL, address="g@example.org")
    return guest


def scan_and_tap(tablet, pupil):
    """Gives the address that Back would lead to, and the form that was there."""
    page = tablet.get(card_of(pupil)).url
    fields = form_on(tablet, page, page)
    tablet.post(page, fields)
    assert who(tablet) == pupil
    return page, fields


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("thing", ["child", "class"])
def test_a_guest_who_looks_after_children_cannot_be_switched_away(school, thing, way):
    guest = guest_with(thing, school)
    browser = f.client_of(guest)
    assert "would be lost" in switch(browser, way, school, leave="yes").text
    assert who(browser) == guest


@pytest.mark.parametrize("way", WAYS[:-1])
def test_nor_while_they_wait_under_an_account(school, way):
    browser = f.client_of(guest_with("child", school))
    log_in(browser, "Tess")
    browser.post("/accounts/keep/", {"answer": "no"})
    assert "would be lost" in switch(browser, way, school, leave="yes").text
    assert who(browser) == school.teacher


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("thing", ["game", "address"])
def test_a_guest_who_holds_anything_else_must_agree(school, thing, way):
    guest = guest_with(thing, school)
    browser = f.client_of(guest)
    assert 'name="leave"' in switch(browser, way, school).text
    assert who(browser) == guest
    switch(browser, way, school, leave="yes")
    assert who(browser) != guest


def test_back_and_one_tap_does_not_bring_the_last_card_back(school):
    tablet = Client(enforce_csrf_checks=True)
    page, adas_form = scan_and_tap(tablet, school.ada)
    scan_and_tap(tablet, school.bo)
    for reply in (tablet.get(page), tablet.post(page, adas_form)):
        assert "Scan the code" in reply.text
        assert "Ada" not in without_tokens(reply.text)
    assert who(tablet) == school.bo


def test_a_tap_on_one_face_never_logs_in_another(school, client):
    page = client.get(card_of(school.ada)).url
    adas_form = form_on(client, page, page)
    client.get(card_of(school.bo))
    assert ">Bo<" in client.post(page, adas_form).text
    assert who(client) is None


def test_a_card_leaves_its_token_in_no_address_on_the_way_through_the_gate(school):
    tablet = f.client_of(f.chosen(f.child(f.account())))
    chain = tablet.get(card_of(school.ada), follow=True).redirect_chain
    assert [address for address, _ in chain] == ["/card/", "/grown-ups/?next=%2Fcard%2F"]
    assert ">Ada<" in tablet.get(pass_gate(tablet, next="/card/").url).text


def test_no_page_that_was_drawn_for_someone_is_kept(school):
    browser = f.client_of(school.teacher)
    for path in ("/rules/", "/privacy/", "/teachers/", "/people/0/block/"):
        assert "no-store" in browser.get(path)["Cache-Control"]


@pytest.mark.parametrize("way", [*WAYS, "another login", "a child's face"])
def test_a_message_and_a_language_do_not_pass_on(school, way):
    ann = f.account("Ann")
    mia, browser = f.child(ann), f.client_of(ann)
    browser.post("/accounts/settings/name/", {"username": "Annabel"})
    browser.post("/language/", {"language": "fr"})
    if way == "another login":
        log_in(browser, "Tess")
    elif way == "a child's face":
        browser.post("/who/", {"person": mia.pk})
    else:
        switch(browser, way, school, leave="yes")
    page = browser.get("/rules/").text
    assert "Annabel" not in page
    # A child with no language of their own has their parent's.
    assert ('<html lang="fr"' in page) == (way == "a child's face")


@pytest.mark.parametrize("way", WAYS)
def test_notifications_end_with_the_login(school, way):
    browser = f.client_of(school.teacher)
    key = browser.session.session_key
    Destination.objects.create(user=school.teacher, service="push.apple.com", session_key=key)
    switch(browser, way, school, leave="yes")
    assert not Destination.objects.exists()


def test_a_reply_that_was_kept_for_a_double_tap_is_not_given_to_the_next_person():
    browser = f.client_of(f.account())
    fields = form_on(browser, "/", "/play/")
    browser.post("/play/", fields)
    browser.post("/accounts/logout/")
    assert browser.post("/play/", fields).status_code == 403


def test_a_guest_with_nothing_is_logged_out_at_once():
    browser = f.client_of(guest := f.guest())
    assert browser.post("/accounts/logout/").url == "/"
    assert (who(browser), User.objects.get()) == (None, guest)
