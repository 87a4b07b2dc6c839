"""A guest has only a cookie, so a ban suspends it and must not end it."""

import pytest
from django.urls import reverse

from games.accounts.models import User
from games.clubs.services import membership
from games.people.queries.sessions import current_among, is_current, login_by_cookie
from games.people.services import moderation
from tests.people.helpers import log_in, sign_up
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def who(client):
    return client.get("/rules/").context["user"]


@pytest.mark.parametrize("parent", [f.guest, f.account])
def test_a_childs_device_stops_during_the_guardians_ban_and_then_carries_on(parent):
    child = f.child(guardian := parent())
    device = f.client_of(child)
    socket = login_by_cookie(device.session.session_key)
    moderation.ban(guardian)
    assert who(device).is_anonymous
    assert (is_current(socket), current_among([socket])) == (False, set())
    moderation.unban(guardian)
    assert (who(device), is_current(socket)) == (child, True)


@pytest.mark.parametrize("make", [f.guest, lambda: f.child(f.guest()), lambda: f.pupil(f.club())])
def test_someone_with_no_password_is_back_when_their_ban_is_lifted(make):
    browser = f.client_of(person := make())
    for _time in range(2):
        moderation.ban(person)
        assert "An admin has banned you" in browser.get("/rules/").text
        moderation.unban(person)
        assert who(browser) == person


MEANWHILE = {
    "a new guest": lambda browser: browser.post("/play/"),
    "a new account": lambda browser: sign_up(browser, "Nia"),
    "an old account": lambda browser: log_in(browser, f.account().username),
}


@pytest.mark.parametrize("way", MEANWHILE)
def test_a_guest_who_played_on_as_someone_else_is_offered_back(way):
    child = f.child(gran := f.guest())
    browser, device = f.client_of(gran), f.client_of(child)
    moderation.ban(gran)
    MEANWHILE[way](browser)
    assert "/accounts/keep/" not in browser.get("/").text
    moderation.unban(gran)
    assert "/accounts/keep/" in browser.get("/").text
    browser.post("/accounts/keep/", {"answer": "keep"})
    assert User.objects.get(pk=child.pk).guardian == who(browser) != gran
    assert who(device) == child


def test_a_banned_member_cannot_walk_back_into_a_club_as_a_new_guest():
    club = f.club()
    membership.join_club(club, rude := f.guest())
    browser = f.client_of(rude)
    moderation.ban(rude)
    browser.post(reverse("club-invitation", args=[club.invitation]))
    assert club.join_requests.get().user == who(browser)
    assert not who(browser).memberships.exists()
