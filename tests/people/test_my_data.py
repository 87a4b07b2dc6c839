import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.core import serializers

from games.accounts.models import User
from games.clubs.services import membership
from games.models import Club, Seat, Status
from games.people.services import accounts, moderation
from games.tables.queries.table import seats_of
from games.tables.services.locking import changing
from games.tables.services.seats import seat_extra
from games.tables.signals import table_changed
from tests.people.helpers import log_in, logged_in_id
from tests.support.factories import (
    PASSWORD,
    account,
    client_of,
    finished,
    fresh,
    guest,
    play,
    playing,
    seed,
    start,
    waiting,
)

pytestmark = pytest.mark.django_db


def everything_stored():
    models = apps.get_models()
    return "".join(serializers.serialize("json", model._base_manager.all()) for model in models)


def test_the_download_holds_my_data_and_no_secret():
    ada, ben = account("Ada", email="mum@example.org"), account("Ben", email="ben@example.org")
    won, running = finished(ada, ben), playing(ada, ben, deal=4321)
    membership.create_club(ada, "Cousins")
    moderation.report_name(ada, "rude", ben, "192.0.2.1")
    response = client_of(ada).get("/accounts/data.json")
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["account"]["name"], data["account"]["email"]) == ("Ada", "mum@example.org")
    assert [(seat["table"], seat["place"], seat["record"]) for seat in data["seats"]] == [
        (won.code, 1, f"/t/{won.code}/record.json"),
        (running.code, None, None),
    ]
    assert (data["results"][0]["won"], data["clubs"][0]["name"]) == (True, "Cousins")
    assert data["reports_about_me"][0]["reason"] == "rude"
    assert seed(4321) in running.snapshot
    for secret in (seed(4321), ada.password, "ben@example.org", "Ben"):
        assert secret not in response.text


def test_a_guest_can_download_and_delete_too():
    me = guest()
    client = client_of(me)
    assert client.get("/accounts/data.json").json()["account"]["name"] == me.guest_name
    assert client.get("/accounts/delete/").status_code == 200
    assert User.objects.exists()
    assert client.post("/accounts/delete/").url == "/"
    assert not User.objects.exists()


def test_deleting_an_account_takes_its_password():
    client = client_of(account())
    assert "not your password" in client.post("/accounts/delete/", {"current_password": "no"}).text
    assert User.objects.exists()
    client.post("/accounts/delete/", {"current_password": PASSWORD})
    assert not User.objects.exists()
    assert not logged_in_id(client)


def test_other_peoples_games_stay_whole():
    ada, ben, cy = account("Ada"), account("Ben"), account("Cy")
    over, duel, trio = finished(ada, ben), playing(ada, ben), playing(ada, ben, cy)
    room, moves = waiting(ada, ben), over.moves.count()
    accounts.delete_account(ada)
    assert [(s.public_name, s.place) for s in seats_of(over)] == [("Former player", 1), ("Ben", 2)]
    assert (over.moves.count(), over.results.count()) == (moves, 2)
    assert [seat.place for seat in seats_of(duel)] == [2, 1]
    assert fresh(trio).status == Status.PLAYING
    assert seats_of(play(trio))[0].place == 3
    assert (fresh(room).host, len(seats_of(room))) == (ben, 1)


def test_no_trace_of_a_name_is_left(client):
    me, ben = account("Wilhelmina", email="mum@example.org"), account("Ben", is_staff=True)
    game = waiting(me, ben)
    with changing(game.code) as (locked, seats):
        seat_extra(locked, seats, me, "Little Poppy")
    play(start(game))
    generated = Seat.objects.get(is_extra=True).extra_name
    membership.create_club(me, "Just me")
    moderation.report_name(me, "rude", ben, "192.0.2.1")
    LogEntry.objects.log_actions(ben.pk, [me], CHANGE, "Renamed to Wilhelmina")
    LogEntry.objects.log_actions(ben.pk, me.reports.all(), CHANGE)
    log_in(client, "Wilhelmina", "wrong guess")
    traces = ["wilhelmina", "mum@example.org", "little poppy", generated.lower()]
    before = everything_stored().lower()
    accounts.delete_account(me)
    after = everything_stored().lower()
    assert [(trace in before, trace in after) for trace in traces] == [(True, False)] * 4
    assert not Club.objects.exists()


def test_open_tables_last_hear_of_a_former_player(django_capture_on_commit_callbacks):
    ada = account("Ada")
    playing(ada, account(), account())
    shown = []

    def listen(table, **_):
        shown.append(repr(table))

    table_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        accounts.delete_account(ada)
    table_changed.disconnect(listen)
    assert "Former player" in shown[-1]
    assert "Ada" not in shown[-1]
