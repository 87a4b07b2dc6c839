"""Who is told, of what, and when."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.alerts.services import outbox
from games.models import Alert, AlertSettings, Block, Delivery, Destination, Game
from games.people.services import moderation
from games.tables.services import absence, challenges, rematches, waiting_room
from tests.alerts.support import ORIGIN, come_back, leave, send, subscribed, waited_for
from tests.support import factories as f

pytestmark = pytest.mark.django_db


@pytest.fixture
def gran():
    return f.account("Gran")


@pytest.fixture
def phone(service, gran):
    return subscribed(service, gran)


def titles(device):
    return [alert["title"] for alert in device.alerts()]


def test_a_turn_is_told_with_a_link_to_the_table(gran, phone):
    game = waited_for(gran)
    send()
    [alert] = phone.alerts()
    assert alert.pop("stop_url").startswith(f"{ORIGIN}/alerts/stop/")
    assert alert == {
        "title": "It is your turn at Trash",
        "body": f"The game with {game.host} is waiting.",
        "url": f"{ORIGIN}/t/{game.code}/?seat={game.seats.get(user=gran).pk}",
        "tag": f"table-{game.code}",
        "stop_label": "Stop alerts",
    }


def test_someone_who_leaves_during_their_turn_is_told_a_minute_later(gran, phone):
    game = f.playing(f.account(), gran, first=1)
    send(hours=1)
    leave(game, gran, seconds_ago=0)
    send(seconds=30)
    assert phone.alerts() == []
    send(seconds=61)
    assert len(phone.alerts()) == 1


def test_a_turn_is_told_once_and_the_next_at_once(gran, phone):
    game = waited_for(gran)
    send()
    come_back(game, gran)
    f.play(game, lambda view: view.held is not None)
    leave(game, gran)
    send(hours=5)
    f.play(game, lambda view: view.turn == 0)
    send()
    assert len(phone.alerts()) == 1
    f.play(game, lambda view: view.turn == 1)
    send()
    assert len(phone.alerts()) == 2


def test_a_table_that_has_been_told_costs_one_query_a_round(gran, phone, django_assert_num_queries):
    waited_for(gran)
    send()
    with django_assert_num_queries(1):
        outbox.fill(timezone.now())


def test_a_move_reads_and_writes_nothing_of_alerts(gran, phone):
    game = f.playing(f.account(), gran)
    leave(game, gran)
    with CaptureQueriesContext(connection) as queries:
        f.play(game, lambda view: view.turn == 1)
    tables = [model._meta.db_table for model in (Alert, AlertSettings, Delivery, Destination)]
    assert queries
    assert not [query for query in queries if any(name in query["sql"] for name in tables)]


def test_nobody_is_called_to_a_clock_to_computers_or_to_their_own_screen(gran, phone):
    waited_for(gran, turn_seconds=180)
    leave(f.playing(gran, "easy"), gran)
    shared = f.waiting(gran)
    waiting_room.add_extra(shared.code, gran, "Sam")
    leave(f.start(shared, first=1), gran)
    send()
    assert phone.alerts() == []


def test_a_damaged_game_stops_no_other_alert(gran, phone):
    Game.objects.filter(pk=waited_for(gran).pk).update(snapshot="{")
    game = waited_for(gran)
    send()
    assert [alert["tag"] for alert in phone.alerts()] == [f"table-{game.code}"]


CHANGES = {
    "the turn passes": lambda game, gran: f.play(game, lambda view: view.turn == 0),
    "the game ends": lambda game, gran: f.play(game),
    "they come back": come_back,
    "a bot takes over": lambda game, gran: absence.hand_to_bot(
        game.code, None, game.seats.get(user=gran).pk
    ),
    "they are banned": lambda game, gran: moderation.ban(gran),
    "the table is deleted": lambda game, gran: game.delete(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_alert_that_is_no_longer_true_is_dropped(gran, phone, change):
    game = waited_for(gran)
    outbox.fill(timezone.now())
    assert Delivery.objects.count() == 1
    CHANGES[change](game, gran)
    send()
    assert (phone.alerts(), Delivery.objects.count()) == ([], 0)


def test_a_challenge_and_a_rematch_are_told(gran, phone):
    ann = f.account("Ann")
    game = f.finished(ann, gran)
    challenge = challenges.challenge(ann, gran.pk)
    send(seconds=61)
    send(hours=1)
    challenges.decline(challenge.code, gran)
    leave(game, gran)
    rematches.rematch(game.code, ann)
    send(seconds=61)
    assert titles(phone) == [
        "Ann challenges you to a game of Trash",
        "Ann wants a rematch at Trash",
    ]


@pytest.mark.parametrize("answer", ["decline", "accept", "block"])
def test_an_answered_challenge_is_dropped(gran, phone, answer):
    ann = f.account("Ann")
    f.finished(ann, gran)
    game = challenges.challenge(ann, gran.pk)
    outbox.fill(timezone.now() + timedelta(seconds=61))
    assert Delivery.objects.count() == 1
    if answer == "block":
        Block.objects.create(user=gran, blocked=ann)
    else:
        {"decline": challenges.decline, "accept": waiting_room.be_ready}[answer](game.code, gran)
    send(seconds=62)
    assert not [title for title in titles(phone) if "challenges" in title]


def test_a_hosts_change_of_options_is_no_invitation(gran, phone):
    game = f.waiting(f.account(), gran)
    game.seats.filter(user=gran).update(is_ready=False)
    leave(game, gran)
    send()
    assert phone.alerts() == []


def test_old_rows_are_cleared_away_and_a_deleted_person_leaves_none(gran, phone):
    over, _running = waited_for(gran), waited_for(gran)
    outbox.fill(timezone.now())
    f.play(over)
    outbox.clear_away(timezone.now())
    assert (Alert.objects.count(), Delivery.objects.count()) == (1, 1)
    phone.client.post("/accounts/delete/", {"current_password": f.PASSWORD})
    assert not any(m.objects.exists() for m in (Alert, AlertSettings, Delivery, Destination))
