"""Subscriptions, and push services that misbehave."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone, translation

from games.accounts.models import User
from games.alerts.services import messages, outbox, push
from games.alerts.services.destinations import MOST_DEVICES
from games.alerts.services.push import known_endpoint
from games.models import Delivery, Destination
from games.tools import limits
from tests.alerts.stand_ins import DRIP, FIREFOX, HANG, Device
from tests.alerts.support import path_of, send, subscribed, waited_for
from tests.support import factories as f

pytestmark = pytest.mark.django_db


@pytest.fixture
def gran():
    return f.account("Gran")


@pytest.fixture
def phone(service, gran):
    device = subscribed(service, gran)
    waited_for(gran)
    return device


@pytest.mark.parametrize(
    "address",
    [
        "https://fcm.googleapis.com/fcm/send/dpH5:APA91b-_x",
        "https://fcm.googleapis.com:443/wp/abc",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA=",
        "https://web.push.apple.com/QGuQ",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b%2f",
    ],
)
def test_the_browsers_services_are_known(address):
    assert address.endswith(known_endpoint(address).path)


@pytest.mark.parametrize(
    "address",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.test/a",
        "https://other.fcm.googleapis.com/a",
        "https://storage.googleapis.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com@example.test/a",
        "https://example.test\\@fcm.googleapis.com/a",
        "https://example.test#.push.apple.com/a",
        "https://example.test/.push.apple.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.test",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapiſ.com/a",
        "https://fcm.googleapis.com/" + "a" * 2000,
    ],
)
def test_any_other_address_is_refused(gran, address):
    form = Device(None, "").form | {"endpoint": address}
    assert f.client_of(gran).post("/alerts/push/", form).status_code == 422
    assert not Destination.objects.exists()


@pytest.mark.parametrize(
    "keys", [{"p256dh": "B" + "A" * 86}, {"p256dh": "é" * 87}, {"auth": "short"}, {"auth": ""}]
)
def test_keys_that_cannot_be_used_are_refused(gran, keys):
    reply = f.client_of(gran).post("/alerts/push/", Device(None, "").form | keys)
    assert (reply.status_code, Destination.objects.count()) == (422, 0)


def test_the_address_is_checked_again_before_sending(service, phone):
    Destination.objects.update(address="https://example.test/a")
    send()
    assert (service.pushes, Destination.objects.count()) == ([], 0)


def test_one_device_too_many_takes_the_place_of_the_oldest(service, gran):
    devices = [subscribed(service, gran) for _ in range(MOST_DEVICES + 1)]
    waited_for(gran)
    send()
    assert len(service.pushes) == outbox.AT_ONCE
    send()
    assert [len(device.alerts()) for device in devices] == [0] + [1] * MOST_DEVICES


def test_subscribing_is_limited(gran, settings):
    settings.TRASH_LIMIT_SCALE = 1 / limits.SUBSCRIPTIONS.most
    client = f.client_of(gran)
    # A period may end between two of them, but not twice.
    assert 429 in [client.post("/alerts/push/", Device(None, "").form).status_code for _ in "123"]


@pytest.mark.parametrize("status", [404, 410])
def test_an_expired_subscription_is_removed(phone, status):
    phone.answer(status)
    send()
    assert (len(phone.alerts()), Destination.objects.count()) == (1, 0)


@pytest.mark.parametrize("status", [301, 302, 307, 308, 400, 403])
def test_a_redirect_or_a_refusal_is_the_end_of_that_alert(service, phone, status):
    phone.answer(status)
    send()
    send(days=1)
    assert [sent.path for sent in service.pushes] == [phone.path]
    assert Destination.objects.exists()


@pytest.mark.parametrize("answer", [429, 503, HANG, DRIP])
def test_a_busy_or_slow_service_is_tried_again_later(phone, answer, monkeypatch):
    phone.answer(answer)
    with monkeypatch.context() as hurried:
        if answer in (HANG, DRIP):
            hurried.setattr(push, "TIMEOUT_SECONDS", 0.3)
        send()
    send()
    assert Delivery.objects.get().attempts == 1
    phone.answer(201)
    send(minutes=1)
    assert (bool(phone.alerts()), Delivery.objects.count()) == (True, 0)


def test_a_dead_service_is_given_up_on(service, phone, caplog):
    service.close()
    for day in range(8):
        send(days=day)
    assert caplog.text.count("No answer to a push") == len(outbox.RETRY_AFTER) + 1
    assert phone.path not in caplog.text
    assert (Delivery.objects.count(), Destination.objects.count()) == (0, 1)


def test_a_stuck_service_leaves_room_for_the_others(service, gran, phone):
    subscribed(service, gran, FIREFOX)
    outbox.fill(timezone.now())
    parcels = outbox.take(timezone.now(), {phone.host: outbox.AT_ONCE})
    assert [parcel.service for parcel in parcels] == ["push.services.mozilla.com"]


def test_what_a_dead_sender_held_is_sent_by_another(phone):
    outbox.fill(timezone.now())
    assert outbox.take(timezone.now(), {})
    send()
    assert phone.alerts() == []
    send(seconds=(outbox.LEASE + timedelta(seconds=1)).total_seconds())
    assert len(phone.alerts()) == 1


def test_the_notifications_button_stops_alerts_with_no_session_or_token(phone):
    send()
    stop, stranger = path_of(phone.alerts()[0]["stop_url"]), Client(enforce_csrf_checks=True)
    assert stranger.get(stop).status_code == 200
    assert stranger.post(stop.replace("/stop/", "/stop/1")).status_code == 410
    assert Destination.objects.exists()
    assert "have stopped" in stranger.post(stop).text
    assert "have stopped" in stranger.post(stop).text
    assert not Destination.objects.exists()


def test_turning_off_here_leaves_other_devices(service, gran, phone):
    tablet = subscribed(service, gran)
    assert "1 other device" in phone.client.get("/alerts/").text
    phone.client.post("/alerts/push/off/")
    assert Destination.objects.get().address == tablet.form["endpoint"]
    phone.client.post("/alerts/push/off/", {"everywhere": "1"})
    assert not Destination.objects.exists()


def test_logging_out_ends_that_browsers_alerts(service, gran, phone):
    tablet = subscribed(service, gran)
    phone.client.post("/accounts/logout/")
    assert Destination.objects.count() == 1
    send()
    assert (len(phone.alerts()), len(tablet.alerts())) == (0, 1)


def test_someone_elses_login_ends_them_too(phone):
    f.account("Bob")
    phone.client.post("/accounts/login/", {"username": "Bob", "password": f.PASSWORD})
    send()
    assert phone.alerts() == []


def test_a_new_password_keeps_this_browser_and_ends_the_rest(service, gran, phone):
    lost = subscribed(service, gran)
    form = {"current_password": f.PASSWORD, "password": "a new long phrase"}
    phone.client.post("/accounts/settings/password/", form)
    send()
    assert (len(phone.alerts()), len(lost.alerts())) == (1, 0)


def test_a_guest_who_signs_up_is_still_told(service):
    guest = f.guest()
    phone = subscribed(service, guest)
    waited_for(guest)
    phone.client.post("/accounts/signup/", {"username": "Nia", "password": "a new long phrase"})
    send()
    assert User.objects.get(pk=guest.pk).username == "Nia"
    assert len(phone.alerts()) == 1


def test_a_guests_subscription_can_move_to_their_account(service, gran):
    guest = f.guest()
    phone = subscribed(service, guest)
    f.finished(guest, "easy")  # so that the guest outlasts the login
    phone.client.post("/accounts/login/", {"username": "Gran", "password": f.PASSWORD})
    phone.client.post(reverse("keep"), {"answer": "keep"})
    waited_for(gran)
    send()
    assert len(phone.alerts()) == 1


def test_the_saved_language_comes_before_that_of_the_opt_in(service, gran, monkeypatch):
    monkeypatch.setattr(messages, "_", lambda text: f"{translation.get_language()}: {text}")
    phone = subscribed(service, gran, accept_language="es")
    translation.activate("en")
    waited_for(gran)
    send()
    User.objects.filter(pk=gran.pk).update(language="fr")
    waited_for(gran)
    send()
    assert [alert["title"][:2] for alert in phone.alerts()] == ["es", "fr"]


def test_a_download_names_the_service_and_holds_no_key(gran, phone):
    data = json.dumps(phone.client.get("/accounts/data.json").json()["alerts"])
    assert phone.host in data
    secrets = phone.path, phone.form["p256dh"], phone.form["auth"], phone.client.session.session_key
    assert not [secret for secret in secrets if secret in data]


@pytest.mark.parametrize(
    ("origin", "sender", "named"),
    [
        ("https://trash.example.net:8443", "trash@localhost", "https://trash.example.net"),
        ("http://localhost:8000", "Trash <mum@example.net>", "mailto:mum@example.net"),
        *(
            (f"https://{host}", "trash@localhost", "https://example.org")
            for host in ("localhost", "127.0.0.1", "[::1]", "den.local")
        ),
    ],
)
def test_the_signatures_contact_is_one_that_apple_takes(settings, origin, sender, named):
    settings.DEFAULT_FROM_EMAIL = sender
    assert push.contact(origin) == named


def test_the_offer_returns_where_a_subscription_has_expired(service, gran, phone):
    tablet, table = subscribed(service, gran), waited_for(gran).get_absolute_url()

    def offered():
        pages = (device.client.get(table, secure=True) for device in (phone, tablet))
        return ['id="alerts-offer"' in page.text for page in pages]

    assert offered() == [False, False]
    phone.answer(410)
    send()
    assert offered() == [True, False]


def test_a_worker_learns_only_of_its_own_browsers_subscription(gran, phone):
    def told(client):
        return client.get("/alerts/", headers={"Accept": "application/json"}).json()

    assert told(phone.client)["endpoint"] == phone.form["endpoint"]
    assert told(f.client_of(gran)) == {}
