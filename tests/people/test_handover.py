"""A device that a child has been given stays behind the gate."""

import pytest
from django.conf import settings
from django.test import Client

from games.accounts.models import User
from games.people.queries.sessions import is_current, login_by_cookie, login_now, person_on_socket
from games.people.services import accounts, devices, household, moderation
from games.tables.services import hosting, waiting_room
from games.tools.errors import NotForChildren
from tests.people.helpers import NEW_PASSWORD, logged_in_id, pass_gate, solved
from tests.support import factories as f
from tests.support.forms import form_on

pytestmark = pytest.mark.django_db

FATES = {
    "deleted": household.delete_child,
    "made an account": lambda child: household.make_account(child, "Mia", f.PASSWORD),
    "banned": moderation.ban,
}


@pytest.fixture
def parent():
    return f.guest()


@pytest.fixture
def mia(parent):
    return f.child(parent)


def handed_to(child):
    tablet = f.client_of(child.guardian)
    tablet.post("/who/", {"person": child.pk})
    return tablet


def who(browser):
    return browser.get("/rules/").context["user"]


def is_gated(browser):
    pages = [browser.get(path) for path in ("/household/", "/accounts/delete/", "/lobby/")]
    return all(page.get("Location", "").startswith("/grown-ups/") for page in pages)


def socket_of(browser):
    return person_on_socket({name: cookie.value for name, cookie in browser.cookies.items()})


def seat_only(tablet, parent, game, *children):
    for child in children:
        tablet.post(f"/t/{game.code}/household/", {"person": child.pk})
    for seat in game.seats.filter(user=parent):
        tablet.post(f"/t/{game.code}/seats/{seat.pk}/remove/")


@pytest.mark.parametrize("fate", FATES)
def test_a_tablet_whose_child_has_gone_waits_for_the_grown_up(parent, mia, fate):
    tablet = handed_to(mia)
    FATES[fate](mia)
    assert is_gated(tablet)
    assert tablet.get("/").url == "/grown-ups/"
    for form in ("/accounts/delete/", "/play/", "/accounts/logout/", "/accounts/signup/"):
        assert tablet.post(form).status_code == 403
    assert tablet.get("/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    with pytest.raises(NotForChildren):
        person_on_socket({settings.SESSION_COOKIE_NAME: tablet.session.session_key})
    assert pass_gate(tablet, next="/household/").url == "/household/"
    assert who(tablet) == socket_of(tablet)[0] == parent


def test_a_sibling_takes_over_such_a_tablet_with_one_tap(parent, mia):
    leo, tablet = f.child(parent, "Leo", "lion"), handed_to(mia)
    household.delete_child(mia)
    assert "Leo" in tablet.get("/", follow=True).text
    assert tablet.post("/who/", {"person": parent.pk}).url == "/grown-ups/"
    tablet.post("/who/", {"person": leo.pk})
    assert who(tablet) == leo


def test_no_code_takes_such_a_tablet_from_its_household(parent, mia):
    tablet, token = handed_to(mia), devices.make_code(f.child(f.account()))
    household.delete_child(mia)
    assert tablet.post(f"/device/{token}/").status_code == 403
    assert tablet.get("/in/").url.startswith("/grown-ups/")
    assert logged_in_id(tablet) == parent.pk


@pytest.mark.parametrize("end", [household.delete_child, moderation.ban, devices.take_away])
def test_a_childs_own_device_does_not_become_a_visitors(mia, end):
    device = Client()
    device.post(f"/device/{devices.make_code(mia)}/")
    end(mia)
    assert is_gated(device)
    with pytest.raises(NotForChildren):
        socket_of(device)
    pass_gate(device)
    assert device.get("/lobby/").status_code == 200


def test_a_device_that_was_taken_away_takes_a_new_code_with_one_tap(mia):
    device = Client()
    device.post(f"/device/{devices.make_code(mia)}/")
    devices.take_away(mia)
    device.post(f"/device/{devices.make_code(mia)}/")
    assert who(device) == mia


def test_a_new_password_elsewhere_leaves_the_tablet_behind_the_gate():
    mia = f.child(f.account())
    tablet = handed_to(mia)
    accounts.change_password(mia.guardian, NEW_PASSWORD)
    assert is_gated(tablet)


def test_an_answer_to_the_gate_does_not_open_it_the_next_time(parent, mia):
    tablet = handed_to(mia)
    answer = solved(tablet.get("/grown-ups/"))
    tablet.post("/grown-ups/", answer)
    tablet.post("/who/", {"person": mia.pk})
    assert "Not quite" in tablet.post("/grown-ups/", answer).text
    assert who(tablet) == mia


def test_seating_only_children_hands_the_device_over_at_the_deal(parent, mia):
    leo, tablet, game = f.child(parent, "Leo", "lion"), f.client_of(parent), f.waiting(parent)
    seat_only(tablet, parent, game, mia, leo)
    tablet.get(game.get_absolute_url())
    tablet.post(f"/t/{game.code}/seats/{game.seats.get(user=leo).pk}/", {"head_start": 4})
    # For this table alone, since a child may have the device already.
    assert (game.seats.get(user=leo).head_start, User.objects.get(pk=leo.pk).head_start) == (4, 0)
    assert tablet.post(f"/t/{game.code}/start/")["HX-Refresh"] == "true"
    assert socket_of(tablet)[0] == mia
    assert is_gated(tablet)
    pass_gate(tablet)
    assert who(tablet) == parent


@pytest.mark.parametrize("is_deleted", [False, True])
def test_or_when_it_leaves_their_waiting_room(parent, mia, is_deleted):
    tablet, game = f.client_of(parent), f.waiting(f.account())
    seat_only(tablet, parent, game, mia)
    if is_deleted:
        household.delete_child(mia)
    assert is_gated(tablet)


def test_a_socket_that_the_parent_left_open_is_the_childs_from_then_on(parent, mia):
    tablet = f.client_of(parent)
    socket = login_by_cookie(tablet.session.session_key)
    tablet.post("/who/", {"person": mia.pk})
    assert not is_current(socket)
    assert login_now(socket).user_id == mia.pk


def test_the_page_that_was_open_when_someone_else_dealt_goes_on_working(parent, mia):
    tablet, game = f.client_of(parent), f.waiting(f.account())
    seat_only(tablet, parent, game, mia)
    fields = form_on(tablet, game.get_absolute_url(), "/language/")
    hosting.start(game.code, game.host)
    for _ in range(2):
        reply = tablet.post(f"/t/{game.code}/preferences/", fields | {"person": mia.pk})
        assert reply.status_code == 302
        fields["sound"] = "on"
    assert who(tablet) == mia


def test_opening_the_childrens_game_on_another_day_hands_it_over_too(parent, mia):
    game = f.waiting(f.account())
    waiting_room.seat_relative(game.code, parent, mia.pk)
    tablet = f.client_of(parent)
    assert tablet.get(f.start(game).get_absolute_url()).context["user"] == mia


def test_a_parent_who_sits_down_too_keeps_the_device(parent, mia):
    tablet, game = f.client_of(parent), f.waiting(f.account())
    for person in (mia, parent):
        tablet.post(f"/t/{game.code}/household/", {"person": person.pk})
    tablet.get(f.start(game).get_absolute_url())
    assert who(tablet) == parent


@pytest.mark.parametrize("whom", ["parent", "child", "teacher"])
def test_a_guest_who_looks_after_children_does_a_sum_to_delete(parent, mia, whom):
    teacher = f.guest()
    f.pupil(f.club()).classroom.memberships.create(user=teacher, is_helper=True)
    user, doomed = {"parent": (parent, parent), "child": (parent, mia)}.get(whom, (teacher,) * 2)
    path = f"/household/{mia.pk}/delete/" if whom == "child" else "/accounts/delete/"
    browser, there = f.client_of(user), User.objects.filter(pk=doomed.pk)
    for wrong in ({}, solved(browser.get(path), rightly=False)):
        assert "Not quite" in browser.post(path, wrong).text
    assert there.exists()
    browser.post(path, solved(browser.get(path)))
    assert not there.exists()


def test_and_to_give_a_child_an_account(parent, mia):
    browser, path = f.client_of(parent), f"/household/{mia.pk}/account/"
    fields = {"username": "Mia", "password": f.PASSWORD}
    page = browser.post(path, fields)
    assert parent.children.exists()
    browser.post(path, fields | solved(page))
    assert not parent.children.exists()
