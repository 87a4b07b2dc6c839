"""Quick match deals only to people who are looking, and brings together all who are."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Presence, Status
from games.tables.queries.quick_match import HOSTS_TIME
from games.tables.queries.table import load_table
from games.tables.services import hosting, presence, waiting_room
from games.tables.services.quick_match import pair_waiting, quick_match
from games.tables.services.rematches import rematch
from games.tools.errors import Refused
from tests.support import factories as f
from tests.support.forms import form_on
from tests.support.racing import race

pytestmark = pytest.mark.django_db


def time_passes(user, passed):
    """For this person's leases alone, with no sweep to notice."""
    for lease in Presence.objects.filter(user=user):
        lease.expires_at -= passed
        lease.save()


def steps_away(user):
    time_passes(user, presence.GLANCE)


def looks(user):
    for seat in user.seats.filter(game__status=Status.WAITING):
        presence.seen_on_page(seat.game_id, user, timezone.now())
    pair_waiting(timezone.now())


def table_of(user):
    return user.seats.get().game


def standard_host(**options):
    return f.waiting(f.account(), **{"max_seats": 2, "is_public": True, "is_rated": True} | options)


def test_someone_who_pressed_and_left_is_not_dealt_in_and_is_paired_on_coming_back():
    ann, bob = f.account(), f.account()
    first = quick_match(ann)
    steps_away(ann)
    second = quick_match(bob)
    pair_waiting(timezone.now())
    assert (first != second, Game.objects.filter(status=Status.PLAYING).count()) == (True, 0)
    looks(ann)
    assert (table_of(ann), table_of(bob), table_of(ann).status) == (first, first, Status.PLAYING)
    assert table_of(ann).is_rated
    assert f.client_of(bob).get(second.get_absolute_url()).url == first.get_absolute_url()
    assert "has closed" in f.client_of(f.guest()).get(second.get_absolute_url()).text


def test_joining_by_the_link_deals_to_nobody_who_has_gone():
    ann, bob = f.account(), f.account()
    game = quick_match(ann)
    steps_away(ann)
    waiting_room.join(game.code, bob)
    assert f.fresh(game).status == Status.WAITING
    looks(ann)
    assert f.fresh(game).status == Status.PLAYING


def test_someone_who_is_away_makes_room_and_keeps_waiting_elsewhere():
    ann, bob, cy, di = (f.account() for _ in range(4))
    game = quick_match(ann, size=3)
    quick_match(bob, size=3)
    steps_away(ann)
    quick_match(cy, size=3)
    assert quick_match(di, size=3).status == Status.PLAYING
    assert {seat.user for seat in game.seats.all()} == {bob, cy, di}
    own = table_of(ann)
    assert (own.status, own.kind, own.max_seats) == (Status.WAITING, "quick", 3)
    assert f.client_of(ann).get(game.get_absolute_url()).url == own.get_absolute_url()


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_crowd_at_a_table_each_becomes_as_many_games_as_it_can(size):
    people = [f.guest() for _ in range(7)]
    for user in people:
        quick_match(user, size=size)
        steps_away(user)
    Presence.objects.update(expires_at=timezone.now() + presence.LEASE)
    pair_waiting(timezone.now())
    assert Game.objects.filter(status=Status.PLAYING).count() == 7 // size
    assert len({table_of(user) for user in people}) == 7 // size + 1


@pytest.mark.django_db(transaction=True)
def test_several_processes_pair_people_once():
    people = [f.account() for _ in range(4)]
    for user in people:
        quick_match(user)
        steps_away(user)
    Presence.objects.update(expires_at=timezone.now() + presence.LEASE)
    race(*[lambda: pair_waiting(timezone.now())] * 3)
    assert [table_of(user).status for user in people] == [Status.PLAYING] * 4


@pytest.mark.parametrize(
    ("options", "seat"),
    [
        ({}, {"head_start": 1}),
        ({}, {"starts": True}),
        ({"speed": "fast"}, {}),
        ({"turn_seconds": 15}, {}),
        ({"wild": "K"}, {}),
        ({"upcard": True}, {}),
        ({"is_public": False}, {}),
        ({"max_seats": 3}, {}),
        ({}, {"is_away": True}),
    ],
)
def test_a_hosts_table_is_filled_only_on_standard_terms(options, seat):
    hosted = standard_host(is_rated=False, **options)
    hosted.seats.update(**seat or {"starts": False})
    assert quick_match(f.guest()) != hosted
    pair_waiting(timezone.now())
    assert hosted.seats.count() == 1


@pytest.mark.parametrize("host_is_first", [True, False])
def test_a_hosts_table_is_filled_and_left_for_the_host_to_start(host_is_first):
    stranger = f.account()
    if not host_is_first:
        quick_match(stranger)
    hosted = standard_host()
    quick_match(stranger) if host_is_first else pair_waiting(timezone.now())
    assert (table_of(stranger), table_of(stranger).status) == (hosted, Status.WAITING)
    assert quick_match(stranger) == hosted
    assert f.start(hosted).status == Status.PLAYING


def test_a_host_cannot_deal_a_stranger_into_other_terms_without_asking():
    hosted, stranger = standard_host(is_rated=False), f.guest()
    quick_match(stranger)
    own = hosted.seats.first().pk
    waiting_room.adjust(hosted.code, hosted.host, own, head_start=1, starts=False, level="")
    with pytest.raises(Refused, match="to be ready"):
        hosting.start(hosted.code, hosted.host)
    assert "host has changed the game" in f.client_of(stranger).get(f"/t/{hosted.code}/").text
    waiting_room.be_ready(hosted.code, stranger)
    assert f.start(hosted).has_head_start


def test_a_host_cannot_deal_in_a_stranger_who_has_gone():
    hosted, stranger = standard_host(is_rated=False), f.guest()
    quick_match(stranger)
    steps_away(stranger)
    presence.sweep(timezone.now())
    with pytest.raises(Refused, match="to come back"):
        hosting.start(hosted.code, hosted.host)


@pytest.mark.parametrize("host", ["idle", "gone"])
def test_a_host_who_never_starts_keeps_nobody_from_a_game(host):
    hosted, ann, bob = standard_host(), f.account(), f.account()
    quick_match(ann)
    quick_match(bob)
    pair_waiting(timezone.now())
    assert table_of(ann) == hosted
    if host == "idle":
        Game.objects.update(active_at=timezone.now() - HOSTS_TIME - timedelta(seconds=1))
    else:
        time_passes(hosted.host, presence.LEASE)
    pair_waiting(timezone.now())
    assert (table_of(ann), table_of(ann).status) == (table_of(bob), Status.PLAYING)


def test_a_guest_at_a_table_that_turns_rated_is_told_and_not_asked_to_be_ready():
    host, guest = f.account(), f.guest()
    game = f.waiting(host, guest)
    hosting.configure(game.code, host, {"is_rated": True, "speed": "fast"})
    page = f.client_of(guest).get(game.get_absolute_url()).text
    assert ("cannot play as a guest" in page, "I’m ready" in page) == (True, False)
    assert "Fast speed" in page
    assert "unready" not in load_table(game.code).setup.problems


def test_a_host_who_steps_away_gets_the_same_stranger_back():
    hosted, bob = standard_host(), f.account()
    quick_match(bob)
    time_passes(hosted.host, presence.LEASE)
    pair_waiting(timezone.now())
    assert table_of(bob) != hosted
    looks(hosted.host)
    assert table_of(bob) == hosted


def test_a_stranger_who_left_a_hosts_table_makes_way_for_the_next():
    hosted, bob, cy = standard_host(), f.account(), f.account()
    quick_match(bob)
    steps_away(bob)
    assert quick_match(cy) == hosted
    assert table_of(bob).kind == "quick"


def test_a_host_who_closes_the_table_sends_the_stranger_back_to_the_queue():
    hosted, bob = standard_host(), f.account()
    quick_match(bob)
    f.client_of(hosted.host).post(f"/t/{hosted.code}/close/")
    assert (table_of(bob).kind, table_of(bob).status) == ("quick", Status.WAITING)


def test_a_press_from_a_second_page_leads_to_the_game_that_the_first_one_dealt():
    ann = f.account()
    game = quick_match(f.account())
    client = f.client_of(ann)
    for _ in range(2):
        assert (
            client.post("/quick/", form_on(client, "/lobby/", "/quick/")).url
            == game.get_absolute_url()
        )


def test_someone_who_asked_for_a_rated_rematch_and_left_is_asked_again():
    ann, bob = f.account(), f.account()
    old = f.finished(ann, bob, is_rated=True)
    code = rematch(old.code, ann)
    steps_away(ann)
    rematch(old.code, bob)
    assert Game.objects.get(code=code).status == Status.WAITING
    waiting_room.be_ready(code, ann)
    assert Game.objects.get(code=code).status == Status.PLAYING
