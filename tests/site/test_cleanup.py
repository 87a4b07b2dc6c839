from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.models import User
from games.models import Club, Ending, Game, Presence, Status
from games.queries.clubs.members import members_of
from games.queries.tables.table import load_table
from games.services.clubs import membership
from games.services.people import accounts
from games.services.site import cleanup
from games.services.tables import hosting, waiting_room
from tests.results.support import assert_equals_a_rebuild
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def test_idle_tables_are_cleared_after_their_documented_time():
    room, game = f.waiting(f.account()), f.playing(f.account(), f.account())
    now, hour = timezone.now(), timedelta(hours=1)

    def statuses_at(moment):
        cleanup.clear_away(moment)
        return [
            Game.objects.filter(pk=g.pk).values_list("status", flat=True).first()
            for g in (room, game)
        ]

    assert statuses_at(now + cleanup.IDLE_WAITING_ROOM - hour) == ["waiting", "playing"]
    assert statuses_at(now + cleanup.IDLE_WAITING_ROOM + hour) == ["aborted", "playing"]
    assert statuses_at(now + cleanup.IDLE_GAME + hour) == [None, "aborted"]
    assert (f.fresh(game).ending, game.results.count()) == (Ending.EXPIRED, 0)


def test_a_game_with_a_clock_survives_any_outage():
    game = f.playing(f.account(), f.account(), is_rated=True)
    cleanup.clear_away(timezone.now() + timedelta(days=400))
    assert f.fresh(game).status == Status.PLAYING


def test_unused_guests_go_and_other_peoples_games_stay_whole():
    ann, gone, active = f.account("Ann"), f.guest(), f.guest()
    game = f.waiting(ann)
    waiting_room.join(game.code, gone, "Grandma")
    f.play(f.start(game))
    later = timezone.now() + cleanup.UNUSED_GUEST + timedelta(days=1)
    Game.objects.filter(pk=hosting.play_now(active).pk).update(active_at=later)
    Presence.objects.all().delete()
    cleanup.clear_away(later)
    assert set(User.objects.all()) == {ann, active}
    assert [player.name for player in load_table(game.code).players] == ["Ann", "Former player"]


def test_a_game_goes_with_the_last_of_its_people_unless_a_rating_rests_on_it():
    ann, bob, cy = f.account(), f.account(), f.account()
    kept = [f.finished(ann, bob, is_rated=True), f.finished(bob, cy, is_rated=True)]
    f.finished(ann, bob)
    f.finished(ann, "easy")
    for user in (ann, bob):
        accounts.delete_account(user)
    cleanup.clear_away(timezone.now())
    assert list(Game.objects.order_by("pk")) == kept
    assert_equals_a_rebuild()
    accounts.delete_account(cy)
    for _ in kept:
        cleanup.clear_away(timezone.now())
    assert not Game.objects.exists()


def much_later():
    return timezone.now() + cleanup.UNUSED_GUEST + timedelta(days=1)


def test_a_household_stays_whole_while_any_of_it_is_in_use():
    later = much_later()
    f.child(f.account())
    busy_parent, sat_down, has_game = f.guest(), f.guest(), f.guest()
    for guardian in (busy_parent, sat_down, has_game):
        f.child(guardian, "Idle")
    User.objects.filter(pk=busy_parent.pk).update(last_seated_at=later)
    f.child(sat_down, last_seated_at=later)
    Game.objects.filter(pk=hosting.play_now(f.child(has_game)).pk).update(active_at=later)
    everyone = set(User.objects.all())
    cleanup.clear_away(later)
    assert set(User.objects.all()) == everyone


def test_an_unused_household_goes_together_and_leaves_its_clubs_in_order():
    ann, bob, parent = f.account(), f.account(), f.guest()
    mia = f.child(parent)
    lively, emptied = (membership.create_club(ann, name) for name in ("Lively", "Emptied"))
    for club in (lively, emptied):
        membership.join_club(club, parent)
        club.memberships.create(user=mia)
    membership.join_club(lively, bob)
    membership.leave_every_club(ann)
    game = f.finished(ann, mia)
    cleanup.clear_away(much_later())
    assert set(User.objects.all()) == {ann, bob}
    assert list(Club.objects.all()) == [lively]
    assert members_of(lively) == [bob]
    assert load_table(game.code).players[1].name == "Former player"
