"""A child's alerts go only where their guardian says."""

import pytest
from django.utils import timezone

from games.accounts.models import User
from games.alerts.queries import settings_of
from games.alerts.services import outbox
from games.models import Destination
from games.people.services import devices
from games.tables.services import rematches
from tests.alerts.stand_ins import Device
from tests.alerts.support import leave, path_of, send, subscribed, waited_for
from tests.support import factories as f
from tests.support.forms import form_on

pytestmark = pytest.mark.django_db


@pytest.fixture
def mum():
    return f.account("Mum")


@pytest.fixture
def mia(mum):
    return f.child(mum, "Mia")


def direct(child, goes_to):
    client = f.client_of(child.guardian)
    return client.post("/alerts/children/", {f"goes_to_{child.pk}": goes_to}).status_code


def test_they_go_nowhere_until_the_guardian_says(service, mum, mia):
    phone = subscribed(service, mum)
    waited_for(mia)
    send()
    assert (phone.alerts(), direct(mia, "everywhere")) == ([], 422)
    direct(mia, "guardian")
    send()
    assert [alert["title"] for alert in phone.alerts()] == ["It is Mia’s turn at Trash"]


def test_one_save_keeps_every_childs_choice_or_none(mum, mia):
    client, leo = f.client_of(mum), f.child(mum, "Leo")
    form = form_on(client, "/alerts/", "/alerts/children/")
    for leos, status, saved in (
        ("the moon", 422, ["nowhere", "nowhere"]),
        ("own_device", 302, ["guardian", "own_device"]),
    ):
        chosen = {f"goes_to_{mia.pk}": "guardian", f"goes_to_{leo.pk}": leos}
        assert client.post("/alerts/children/", form | chosen).status_code == status
        assert [settings_of(child).child_alerts for child in (mia, leo)] == saved


def test_a_change_of_mind_stops_what_is_on_its_way(service, mum, mia):
    phone = subscribed(service, mum)
    direct(mia, "guardian")
    waited_for(mia)
    outbox.fill(timezone.now())
    direct(mia, "nowhere")
    send()
    assert phone.alerts() == []


def test_a_banned_guardians_child_gets_none(service, mum, mia):
    direct(mia, "own_device")
    tablet = subscribed(service, mia)
    waited_for(mia)
    User.objects.filter(pk=mum.pk).update(is_active=False)
    send()
    assert tablet.alerts() == []


def test_their_own_device_subscribes_only_with_leave(service, mailbox, mum, mia):
    form, phone = Device(service, "").form, subscribed(service, mum)
    assert f.client_of(mia).post("/alerts/push/", form).status_code == 403
    direct(mia, "own_device")
    assert f.client_of(f.chosen(mia)).post("/alerts/push/", form).status_code == 403
    tablet = subscribed(service, mia)
    assert tablet.client.post("/alerts/mail/", {"email": "mia@example.org"}).status_code == 403
    assert 'name="email"' not in tablet.client.get("/alerts/").text
    waited_for(mia)
    send()
    assert (len(tablet.alerts()), len(phone.alerts())) == (1, 0)
    direct(mia, "guardian")
    assert Destination.objects.get().user == mum


def test_a_device_that_is_taken_away_is_forgotten(service, mia):
    direct(mia, "own_device")
    subscribed(service, mia)
    devices.take_away(mia)
    assert not Destination.objects.exists()


def test_one_invitation_for_a_whole_household(service, mum, mia):
    phone, gran = subscribed(service, mum), f.account("Gran")
    direct(mia, "guardian")
    game = f.finished(gran, mum, mia)
    leave(game, mum)
    leave(game, mia)
    rematches.rematch(game.code, gran)
    send(minutes=2)
    send(minutes=3)
    assert len(phone.alerts()) == 1


def test_the_link_ends_with_the_child_able_to_move(service, mum, mia):
    phone = subscribed(service, mum)
    direct(mia, "guardian")
    game = waited_for(mia)
    send()
    link, table = path_of(phone.alerts()[0]["url"]), game.get_absolute_url()
    assert f'name="person" value="{mia.pk}"' in phone.client.get(link).text
    chosen = phone.client.post("/who/", {"person": mia.pk, "next": table}, follow=True)
    assert 'name="move"' in chosen.text
    assert phone.client.get(link)["Location"] == table
