from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Status
from games.people.services import accounts
from games.tables.services import absence, hosting, presence, timers, waiting_room
from games.tables.services import quick_match as quick_match_services
from games.tables.services.quick_match import quick_match
from games.tables.services.rematches import Wish, rematch
from games.tools.errors import NotAllowed, Refused
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db


def test_two_accounts_get_one_rated_hand_of_classic_that_starts_by_itself():
    first = quick_match(f.account())
    assert first.status == Status.WAITING
    game = quick_match(f.account())
    assert (game.pk, game.status, game.is_rated) == (first.pk, Status.PLAYING, True)
    assert (game.edition, game.length, game.turn_seconds) == ("classic", "hand", 30)


@pytest.mark.parametrize("order", [(f.account, f.guest), (f.guest, f.account)])
def test_a_guest_meets_an_account_in_a_casual_game(order):
    *_, game = (quick_match(person()) for person in order)
    assert (game.status, game.is_rated) == (Status.PLAYING, False)


@pytest.mark.django_db(transaction=True)
def test_people_who_press_at_the_same_moment_meet():
    people = [f.account() for _ in range(4)]
    race(*[lambda user=user: quick_match(user) for user in people])
    assert [(g.status, g.seats.count()) for g in Game.objects.all()] == [(Status.PLAYING, 2)] * 2


def test_pressing_twice_keeps_the_same_table():
    user = f.account()
    assert quick_match(user) == quick_match(user)


def test_only_a_fitting_attended_public_table_is_joined():
    f.waiting(f.account(), max_seats=2, is_rated=True)
    f.waiting(f.account(), max_seats=2, is_public=True, is_rated=True, upcard=True)
    quick_match(f.account(), edition="bicycle")
    quick_match(f.account(), size=3)
    presence.sweep(timezone.now())
    deserted = quick_match(f.account(), length="short")
    deserted.seats.update(is_away=True)
    assert quick_match(f.account(), length="short").seats.count() == 1


def test_bots_are_offered_after_a_short_wait_and_make_it_casual():
    user = f.account()
    game = quick_match(user)
    with pytest.raises(Refused, match="few more seconds"):
        quick_match_services.fill_with_bots(game.code, user)
    timers.run_due(timezone.now() + quick_match_services.OFFER_BOTS_AFTER + timedelta(seconds=1))
    quick_match_services.fill_with_bots(game.code, user)
    game = f.fresh(game)
    assert (game.status, game.is_rated, game.seats.last().bot_level) == ("playing", False, "sharp")
    assert (game.is_public, game.clock, game.deadline) == (False, 0, None)


def test_a_rematch_keeps_people_bots_and_rules_and_nothing_else():
    ann, bob = f.account(), f.guest()
    old = f.waiting(ann, bob, "sharp", wild="K JOKER", speed="fast", length="short")
    waiting_room.add_extra(old.code, ann, "Mia")
    old = f.play(f.start(old))
    old.seats.update(timeouts=2, resigned=True, left_at=timezone.now())
    new = Game.objects.get(code=rematch(old.code, bob))
    kept = "index", "user", "bot", "bot_level", "nickname"
    assert list(new.seats.values(*kept)) == list(old.seats.values(*kept))
    assert set(new.seats.values_list("timeouts", "resigned", "left_at", "place")) == {
        (0, False, None, None)
    }
    assert f.view_of(new).options == f.view_of(old).options
    assert (new.status, new.version, new.log, new.speed) == (Status.PLAYING, 0, "", "fast")
    assert new.seed_hash != old.seed_hash


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_rated", [False, True])
def test_however_many_press_rematch_there_is_one_new_game(is_rated):
    people = [f.account() for _ in range(3)]
    old = f.finished(*people, is_rated=is_rated)
    codes = race(*[lambda user=user: rematch(old.code, user) for user in people])
    new = Game.objects.exclude(pk=old.pk).get()
    assert (set(codes), new.status, new.is_rated) == ({new.code}, Status.PLAYING, is_rated)


def test_a_rated_rematch_waits_until_everyone_has_agreed():
    ann, bob = f.account(), f.account()
    code = rematch(f.finished(ann, bob, is_rated=True).code, ann)
    assert Game.objects.get(code=code).status == Status.WAITING
    waiting_room.be_ready(code, bob)
    assert Game.objects.get(code=code).status == Status.PLAYING


def test_the_result_offers_a_full_match():
    ann = f.account()
    new = Game.objects.get(code=rematch(f.finished(ann, "easy").code, ann, Wish.FULL_MATCH))
    assert (f.view_of(new).options.length, f.view_of(new).sizes) == ("match", (10, 10))


def test_only_its_players_ask_for_a_rematch_and_only_after_the_game():
    ann = f.account()
    with pytest.raises(Refused, match="after a game"):
        rematch(f.playing(ann, "easy").code, ann)
    with pytest.raises(NotAllowed):
        rematch(f.finished(ann, "easy").code, f.account())


def open_game(code):
    game = Game.objects.get(code=code)
    assert not game.is_over
    return game


@pytest.mark.parametrize("end", [hosting.close, waiting_room.leave])
def test_a_rematch_that_was_closed_or_left_is_no_dead_end(end):
    ann, bob = f.account(), f.account()
    old = f.finished(ann, bob, is_rated=True)
    end(rematch(old.code, ann), ann)
    new = open_game(rematch(old.code, bob))
    assert rematch(old.code, ann) == new.code
    assert (f.fresh(new).status, new.seats.count()) == (Status.PLAYING, 2)


def test_every_earlier_game_of_a_run_leads_to_the_one_after_the_last():
    ann, bob = f.account(), f.account()
    first = f.finished(ann, bob)
    second = f.play(open_game(rematch(first.code, ann)))
    third = open_game(rematch(first.code, ann))
    assert (rematch(second.code, bob), rematch(first.code, bob)) == (third.code, third.code)


def test_someone_whom_the_others_went_on_without_gets_a_table_of_their_own():
    ann, bob, cy = f.account(), f.account(), f.account()
    first = f.finished(ann, bob, cy, "easy")
    second = open_game(rematch(first.code, ann))
    absence.resign(second.code, cy)
    own = open_game(rematch(first.code, cy))
    assert list(own.seats.values_list("user", flat=True)) == [cy.pk, None]
    assert rematch(first.code, bob) == second.code


def test_a_rematch_of_a_rated_game_whose_other_player_was_deleted_can_be_played():
    ann, bob = f.account(), f.account()
    old = f.finished(ann, bob, is_rated=True)
    accounts.delete_account(bob)
    new = open_game(rematch(old.code, ann))
    waiting_room.add_bot(new.code, ann, "easy")
    assert f.start(new).status == Status.PLAYING
