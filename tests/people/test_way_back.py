"""Someone with no password opens their game in a browser that is new to the site."""

import html
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.alerts.queries import destinations_for
from games.alerts.services import messages
from games.models import Destination, Device, Seat
from tests.alerts.support import path_of
from tests.family.support import page_of, scan, words
from tests.people.helpers import logged_in_id, sign_up
from tests.support import factories as f
from tests.support.forms import without_tokens

pytestmark = pytest.mark.django_db
MAIL = "/accounts/back/mail/"


@pytest.fixture
def gus(settings):
    settings.TRASH_MAIL_CONFIGURED = True
    guest = User.objects.create_guest(nickname="Gus")
    Destination.objects.create(
        user=guest, service="mail", address="gus@example.org", is_confirmed=True, origin="http://x"
    )
    return guest


def link_in(letter):
    return path_of(re.search(r"http\S+", letter.body)[0])


def follow(browser, page, label):
    link = re.search(rf'href="([^"]+)"[^>]*>(?:(?!</a>).)*{label}', page.text, re.DOTALL)
    return browser.get(html.unescape(link[1]))


def test_an_alert_leads_by_mail_to_the_seat(gus, mailoutbox):
    game, phone = f.playing(gus, f.account()), Client()
    alert = f"{game.get_absolute_url()}?seat={game.seats.get(user=gus).pk}"
    page = follow(phone, phone.get(alert), "That’s me")
    assert "gus@example.org" not in page.text
    phone.post(f"{MAIL}?{page.request['QUERY_STRING']}")
    [letter] = mailoutbox
    assert letter.to == ["gus@example.org"]
    Client().get(link := link_in(letter))  # a mail program's preview
    assert "Play as Gus" in words(phone.get(link))
    assert 'name="move"' in phone.post(link, follow=True).text
    assert Client().post(link).status_code == 410


def test_a_watcher_picks_their_face(gus):
    game, phone = f.playing(gus, f.account("Pat")), Client()
    choices = follow(phone, phone.get(game.get_absolute_url()), "That’s me")
    assert "Email me a link" in follow(phone, choices, "Gus").text
    assert "Log in, and you will be back" in follow(phone, choices, "Pat").text
    assert "That’s me" not in f.client_of(gus).get(game.get_absolute_url()).text


def test_the_page_does_not_say_whether_an_address_is_known(gus, mailoutbox):
    typed = [" GUS@Example.org ", "nobody@example.org"]
    pages = [Client().post(MAIL, {"email": each}, follow=True).text for each in typed]
    assert without_tokens(pages[0]) == without_tokens(pages[1])
    assert ["/device/" in letter.body for letter in mailoutbox] == [True, False]
    assert Client().post(MAIL, {"email": "gus"}).status_code == 422


@pytest.mark.parametrize("since", ["an hour has gone", "signed up", "mail is off", "banned"])
def test_a_mailed_link_ends(gus, mailoutbox, since):
    Client().post(MAIL, {"email": "gus@example.org"})
    if since == "an hour has gone":
        assert Device.objects.get().expires_at <= timezone.now() + timedelta(hours=1)
        Device.objects.update(expires_at=timezone.now())
    elif since == "signed up":
        sign_up(f.client_of(gus))
    elif since == "mail is off":
        f.client_of(gus).post("/alerts/mail/off/")
    else:
        User.objects.update(is_active=False)
    assert Client().post(link_in(mailoutbox[0])).status_code == 410


@pytest.mark.parametrize("whose", [{"is_confirmed": False}, {"user": "an account"}])
def test_no_link_goes_to_an_unconfirmed_address_or_for_an_account(gus, mailoutbox, whose):
    Destination.objects.update(**{"user": f.account()} if "user" in whose else whose)
    Client().post(MAIL, {"email": "gus@example.org"})
    assert "/device/" not in mailoutbox[0].body


def test_a_childs_table_names_nobody_and_asks_the_family():
    mum = f.account()
    grandma, mia = f.relative(mum), f.child(mum)
    game, phone = f.playing(mia, grandma), Client()
    page = follow(phone, phone.get(game.get_absolute_url()), "That’s me")
    nowhere = phone.get("/accounts/back/?table=ACDE3479")
    assert words(page) == words(nowhere)
    phone.post(page.wsgi_request.get_full_path(), {"ask": ""})
    assert logged_in_id(phone) is None
    parent = f.client_of(mum)
    assert page_of(grandma) in parent.get("/").text
    scan(f.link_of(grandma), phone)
    assert page_of(grandma) not in parent.get("/").text


@pytest.mark.parametrize("pasted", ["{}", " Look: {}. ", "<{}?from=chat>"])
def test_a_home_screen_app_becomes_its_browsers_guest(pasted):
    guest, app = f.guest(), Client()
    browser = f.client_of(guest)
    link = re.search(r'value="(http\S+)"', browser.post("/accounts/devices/", follow=True).text)[1]
    app.post(app.post("/accounts/back/", {"link": pasted.format(link)}).url)
    assert logged_in_id(app) == logged_in_id(browser) == guest.pk
    game = f.playing(guest, f.account())
    app.post(f"/card/{f.link_of(f.relative(f.account())).split('/')[2]}/")
    assert logged_in_id(app) != guest.pk
    assert Seat.objects.filter(game=game, user=guest, resigned=False).exists()


def test_a_guest_logs_their_other_devices_out():
    browser, other = f.client_of(guest := f.guest()), Client()
    browser.post("/accounts/devices/")
    other.post(f"/device/{guest.devices.get(used_at=None).token}/")
    browser.post("/accounts/devices/", {"log_out_others": ""})
    assert (logged_in_id(browser), logged_in_id(other)) == (guest.pk, None)
    assert not guest.devices.filter(used_at=None).exists()


def test_what_is_no_link_is_said_to_be_none(client):
    assert client.post("/accounts/back/", {"link": "https://evil.example/"}).status_code == 422


def test_a_seat_link_makes_no_stranger_of_anyone(gus):
    host, plain = f.account(), User.objects.create_guest("pig", nickname="Grandpa")
    game = f.playing(host, gus, plain)

    def link_for(person):
        seat = game.seats.get(user=person)
        page = f.client_of(host).get(f"/t/{game.code}/seats/{seat.pk}/link/")
        return path_of(html.unescape(re.search(r'readonly value="([^"]+)"', page.text)[1]))

    assert link_for(gus).startswith("/accounts/back/")
    (phone := Client()).post(link_for(plain))
    new = User.objects.get(pk=logged_in_id(phone))
    assert (new.nickname, new.avatar, new.guest_name) == ("Grandpa", "pig", plain.guest_name)


def test_stopping_alerts_leaves_a_guest_their_way_back(gus, mailoutbox):
    stop = f"/alerts/stop/{messages.token(messages.STOP, Destination.objects.get())}/"
    assert "still let you back in" in Client().post(stop).text
    assert destinations_for(gus) == []
    Client().post(MAIL, {"email": "gus@example.org"})
    assert "/device/" in mailoutbox[0].body
    f.client_of(gus).post("/alerts/mail/", {"email": "gus@example.org"})
    assert destinations_for(gus)


def test_the_lost_phone_on_which_a_guest_began_can_be_logged_out(gus, mailoutbox):
    lost, new = f.client_of(gus), Client()
    lost.post("/alerts/mail/", {"email": "gus@example.org"})
    new.post(MAIL, {"email": "gus@example.org"})
    new.post(link_in(mailoutbox[0]))
    new.post("/accounts/devices/", {"log_out_others": ""})
    assert (logged_in_id(lost), logged_in_id(new)) == (None, gus.pk)
