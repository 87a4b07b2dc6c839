"""A child's own device."""

import logging
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Device
from games.people.queries.devices import devices_of
from games.people.queries.sessions import is_current, login_by_cookie
from games.people.services import devices, moderation
from tests.people.helpers import logged_in_id
from tests.support import factories as f
from tests.support.forms import without_tokens
from tests.support.racing import race
from trash_site.logs import SafeFormatter

pytestmark = pytest.mark.django_db


@pytest.fixture
def child():
    return f.child(f.account("Petra"))


def link_for(child):
    page = f.client_of(child.guardian).post(f"/household/{child.pk}/device/", follow=True)
    return page.context["link"]


def device_of(child):
    client = Client()
    client.post(link_for(child))
    return client


def is_in(client):
    return client.get("/rules/").context["user"].is_authenticated


def test_a_code_works_once_and_only_by_a_post(child, client):
    link = link_for(child)
    assert "Mia" in client.get(link).text
    assert (logged_in_id(client), devices_of(child).count()) == (None, 0)
    client.post(link)
    assert (logged_in_id(client), devices_of(child).count()) == (child.pk, 1)
    assert client.get("/accounts/settings/").url.startswith("/grown-ups/")
    late = Client().post(link)
    assert late.status_code == 410
    assert "Mia" not in without_tokens(late.text)


def test_a_newer_code_ends_the_older_and_time_ends_both(child, client):
    device, older, newer = device_of(child), link_for(child), link_for(child)
    assert [client.get(link).status_code for link in (older, newer)] == [410, 200]
    Device.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(newer).status_code == 410
    assert is_in(device)
    assert devices_of(child).count() == 1


@pytest.mark.django_db(transaction=True)
def test_one_browser_wins_a_race_for_a_code(child):
    token = devices.make_code(child)
    assert race(*[lambda: devices.use_code(token)] * 4).count(child) == 1


@pytest.mark.parametrize("make", [f.account, f.guest])
def test_someone_with_games_here_is_asked_and_gives_the_child_nothing(child, make):
    user, link = make(), link_for(child)
    game, client = f.playing(user, "easy"), f.client_of(user)
    assert 'name="leave"' in client.post(link).text
    assert logged_in_id(client) == user.pk
    client.post(link, {"leave": "yes"})
    assert (logged_in_id(client), devices_of(child).count()) == (child.pk, 1)
    assert game.seats.get(index=0).user == user


def test_a_guest_with_nothing_to_lose_is_not_asked(child):
    client = f.client_of(f.guest())
    client.post(link_for(child))
    assert logged_in_id(client) == child.pk


def test_a_guest_cannot_log_out_of_their_own_household():
    child = f.child(f.guest())
    client = f.client_of(child.guardian)
    assert "would be lost" in client.post(link_for(child), {"leave": "yes"}).text
    assert logged_in_id(client) == child.guardian_id


def test_the_page_of_a_code_learns_that_it_is_spent_and_its_cancel_spares_the_device(child):
    parent, path = f.client_of(child.guardian), f"/household/{child.pk}/device/"
    page, htmx, device = parent.post(path, follow=True), {"HX-Request": "true"}, Client()
    asking = re.search('hx-get="(.*?)"', page.text)[1]
    assert parent.get(asking, headers=htmx).status_code == 204
    device.post(page.context["link"])
    assert parent.get(asking, headers=htmx)["HX-Refresh"] == "true"
    unused = link_for(child)
    assert "has been logged in" in parent.post(path, {"cancel": ""}, follow=True).text
    assert is_in(device)
    assert Client().get(unused).status_code == 410


def test_a_device_that_has_logged_out_is_not_shown(child):
    device_of(child).logout()
    assert "has no device" in f.client_of(child.guardian).get(f"/household/{child.pk}/").text


def test_taking_it_away_ends_every_device_and_code_but_not_the_guardians_tablet(child):
    browsers = [device_of(child), device_of(child), f.client_of(f.chosen(child))]
    sockets = [login_by_cookie(browser.session.session_key) for browser in browsers]
    unused = link_for(child)
    f.client_of(child.guardian).post(f"/household/{child.pk}/device/remove/")
    assert [is_current(login) for login in sockets] == [False, False, True]
    assert [is_in(browser) for browser in browsers] == [False, False, True]
    assert Client().get(unused).status_code == 410
    assert is_in(device_of(child))


def test_a_banned_child_gets_no_device_and_no_account(child):
    moderation.ban(child)
    client = f.client_of(child.guardian)
    for tail in ("device/", "account/"):
        assert client.post(f"/household/{child.pk}/{tail}").status_code == 403
    assert "banned" in client.get(f"/household/{child.pk}/").text


def test_the_log_leaves_the_token_out(child, client, caplog):
    token = devices.make_code(child)
    devices.take_away(child)
    with caplog.at_level(logging.WARNING):
        client.get(f"/device/{token}/")
    [line] = map(SafeFormatter().format, caplog.records)
    assert line.endswith("/device/.../")
