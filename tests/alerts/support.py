"""People who opt in, go away, and are waited for."""

import re
from datetime import timedelta

from django.utils import timezone

from games.alerts.services import outbox
from games.tables.services import presence
from tests.alerts.stand_ins import CHROME, Device
from tests.support import factories as f

ORIGIN = "https://testserver"


def key_on(page):
    return re.search('data-key="(.+?)"', page)[1]


def subscribed(service, user, host=CHROME, **headers):
    client = f.client_of(user, headers=headers)
    device = Device(service, key_on(client.get("/alerts/", secure=True).text), host)
    assert client.post("/alerts/push/", device.form, secure=True).status_code == 302
    device.client = client
    return device


def leave(game, user, seconds_ago=61):
    visit, then = [(game.pk, user.pk)], timezone.now() - timedelta(seconds=seconds_ago)
    presence.update("test", visit, [], then)
    presence.update("test", [], visit, then)


def come_back(game, user):
    presence.update("test", [(game.pk, user.pk)], [], timezone.now())


def waited_for(user, **options):
    """A game in which it is their turn, and they have been away for a minute."""
    game = f.playing(f.account(), user, first=1, **options)
    leave(game, user)
    return game


def send(**later):
    """One round of a server's work, now or later."""
    now = timezone.now() + timedelta(**later)
    outbox.fill(now)
    for parcel in outbox.take(now, {}):
        outbox.settle(parcel.delivery, parcel.send(), now)


def path_of(link):
    return "/" + link.split("/", 3)[3]
