"""Several senders, restarts and backups, with real threads and processes."""

import pytest
from django.utils import timezone

from games.alerts.services import outbox, push
from games.models import Delivery, PushKey
from tests.alerts.stand_ins import FIREFOX, HANG
from tests.alerts.support import key_on, send, subscribed, waited_for
from tests.site.support import Site, Visitor
from tests.support import factories as f
from tests.support.racing import race
from tests.support.servers import Server, wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def test_racing_senders_send_each_alert_once(service):
    gran = f.guest()
    phone = subscribed(service, gran)
    games = [waited_for(gran) for _ in range(5)]
    race(send, send, send)
    assert sorted(a["tag"] for a in phone.alerts()) == sorted(f"table-{g.code}" for g in games)


def test_racing_processes_agree_on_one_key():
    assert len(set(race(*[push.public_key] * 4))) == PushKey.objects.count() == 1


def test_a_stuck_service_holds_up_nobody_and_its_alert_outlives_the_server(service):
    gran, bob = f.guest(), f.guest()
    stuck, working = subscribed(service, gran), subscribed(service, bob, FIREFOX)
    stuck.answer(HANG)
    waited_for(gran)
    outbox.fill(timezone.now())
    with Server() as server:
        wait_until(stuck.alerts)
        waited_for(bob)
        wait_until(lambda: working.alerts() and Delivery.objects.count() == 1)
        assert server.health()[0] == 200
        assert server.stop() == 0
    stuck.answer(201)
    Delivery.objects.update(due_at=timezone.now())  # as when its lease has run out
    with Server() as restarted:
        wait_until(lambda: not Delivery.objects.exists())
    assert (len(stuck.alerts()), len(working.alerts())) == (2, 1)
    assert "Traceback" not in server.output() + restarted.output()


def test_metrics_count_each_try_by_how_it_ended(service):
    gran, bob = f.guest(), f.guest()
    subscribed(service, gran)
    subscribed(service, bob, FIREFOX).answer(410)
    waited_for(gran)
    waited_for(bob)
    outbox.fill(timezone.now())
    with Server(TRASH_METRICS_TOKEN="token") as server:
        wait_until(lambda: not Delivery.objects.exists())
        text = Visitor(server).get("/metrics", Authorization="Bearer token").text
    for outcome, count in (("sent", 1), ("gone", 1), ("refused", 0)):
        assert f'trash_alerts_total{{by="push",outcome="{outcome}"}} {count}.0' in text


def test_the_key_comes_back_with_a_backup(tmp_path):
    def key_of(site):
        with site.server() as server:
            visitor = Visitor(server)
            visitor.open_table()
            return key_on(visitor.get("/alerts/").body.decode())

    old, new = Site(tmp_path / "old").migrated(), Site(tmp_path / "new")
    key = key_of(old)
    old.does("backup", tmp_path / "backup.db")
    new.does("restore", "--noinput", tmp_path / "backup.db")
    assert key_of(new) == key
