"""A PIN takes the place of the gate's sum."""

import re

import pytest

from games.accounts.models import User
from games.models import Destination
from games.people.services import pin
from games.people.views.handover import signed_question
from tests.people.helpers import logged_in_id
from tests.support import factories as f

pytestmark = pytest.mark.django_db
FORGOTTEN = "/grown-ups/forgotten/"


def handed_over(parent):
    child = parent.own_children.first() or f.child(parent)
    pin.set_pin(parent, "2468")
    return f.client_of(f.chosen(child, parent))


def is_open(tablet):
    return tablet.get("/household/").status_code == 200


def test_it_is_offered_when_a_child_is_added_until_there_is_one(client):
    assert (
        "pin-offer"
        in client.post("/household/", {"name": "Mia", "avatar": "owl"}, follow=True).text
    )
    client.post("/household/pin/", {"new_pin": "2468"})
    assert "pin-offer" not in client.get("/household/").text


@pytest.mark.parametrize("typed", ["", "123", "123456789", "12a4", "-1234", "12.34"])
def test_a_bad_pin_is_not_set(typed):
    parent = f.child(f.account()).guardian
    assert "4 to 8 digits." in f.client_of(parent).post("/household/pin/", {"new_pin": typed}).text
    assert not User.objects.get(pk=parent.pk).gate_pin


@pytest.mark.parametrize("typed", ["2468", " 24 68 ", "２４６８", "٢٤٦٨"])
def test_only_the_pin_opens_either_parents_gate(typed):
    mum = f.account()
    for parent in (mum, f.second_parent(mum)):
        tablet = handed_over(parent)
        tablet.post("/grown-ups/", {"question": signed_question(12, 6), "answer": "72"})
        tablet.post("/grown-ups/", {"pin": "2469"})
        assert not is_open(tablet)
        tablet.post("/grown-ups/", {"pin": typed})
        assert is_open(tablet)


def test_guessing_is_stopped_for_all_the_familys_devices_and_a_password_still_works():
    tablet = handed_over(parent := f.account())
    own_device = f.client_of(child := parent.own_children.get())
    for guess in range(5):
        own_device.post("/grown-ups/", {"pin": f"000{guess}"})
    assert "Too many wrong PINs" in tablet.post("/grown-ups/", {"pin": "2468"}).text
    assert own_device.post(FORGOTTEN, {"current_password": f.PASSWORD}).url == "/"
    assert logged_in_id(own_device) == child.pk
    tablet.post(FORGOTTEN, {"current_password": "a wrong one"})
    assert not is_open(tablet)
    assert tablet.post(FORGOTTEN, {"current_password": f.PASSWORD}).url == "/household/pin/"
    assert is_open(tablet)


def test_changing_or_removing_it_takes_the_old_one():
    handed_over(parent := f.account())
    client = f.client_of(parent)
    for change in ({"new_pin": "1111"}, {"remove": ""}):
        client.post("/household/pin/", {"pin": "0000", **change})
    client.post("/household/pin/", {"pin": "2468", "new_pin": "1357"})
    assert pin.is_right_pin(User.objects.get(pk=parent.pk), "1357")
    client.post("/household/pin/", {"pin": "1357", "remove": ""})
    assert not User.objects.get(pk=parent.pk).gate_pin


def test_a_guests_spare_code_is_shown_until_the_device_is_handed_over():
    mia = f.child(parent := f.guest())
    tablet = f.client_of(parent)
    page = tablet.post("/household/pin/", {"new_pin": "2468"}, follow=True)
    code = re.search(r'id="spare-code"[^>]*>([^<]+)', page.text)[1]
    tablet.post("/who/", {"person": mia.pk})
    tablet.post("/grown-ups/", {"pin": "2468"})
    assert code not in tablet.get("/household/pin/").text
    tablet.post(
        f"/household/{mia.pk}/delete/", {"question": signed_question(12, 6, 1), "answer": 72}
    )
    tablet.post("/who/", {"person": mia.pk})
    for wrong in ("", "ACDE-3479-HJKM"):
        tablet.post(FORGOTTEN, {"code": wrong})
    assert not is_open(tablet)
    tablet.post(FORGOTTEN, {"code": code.lower().replace("-", " ")})
    assert is_open(tablet)
    assert parent.own_children.exists()


def test_the_spare_code_is_mailed_only_to_a_confirmed_address(settings, mailoutbox):
    settings.TRASH_MAIL_CONFIGURED = True
    tablet = handed_over(parent := f.guest())
    Destination.objects.create(user=parent, service="mail", address="mum@example.org")
    assert tablet.post(f"{FORGOTTEN}mail/").status_code == 409
    Destination.objects.update(is_confirmed=True)
    assert "Email me the spare code" in tablet.get(FORGOTTEN).text
    tablet.post(f"{FORGOTTEN}mail/")
    [letter] = mailoutbox
    tablet.post(FORGOTTEN, {"code": re.search(r"\w{4}-\w{4}-\w{4}", letter.body)[0]})
    assert (letter.to, is_open(tablet)) == (["mum@example.org"], True)


def test_no_page_that_a_child_can_open_has_a_field_for_a_saved_password():
    tablet = handed_over(f.account())
    wrong = tablet.post(FORGOTTEN, {"current_password": "not this one"})
    for page in (tablet.get("/grown-ups/"), tablet.get(FORGOTTEN), wrong):
        assert 'autocomplete="off"' in page.text
        assert not re.search('type="password"|-password"|not this one', page.text)
