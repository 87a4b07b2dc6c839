from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.models import Ending, Game, Seat, Status
from games.rounds.services import leading
from games.tables.queries.table import load_table
from games.tables.services import absence, challenges, rematches, timers, waiting_room
from games.tables.services.moves import submit_move
from games.tools.errors import NotAllowed, Refused
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def places(game):
    return list(game.seats.values_list("place", flat=True))


def test_the_one_person_left_wins_and_the_leaver_loses_rating():
    ann, bob = f.account(), f.account()
    game = f.playing(ann, bob, is_rated=True)
    absence.resign(game.code, ann)
    game = f.fresh(game)
    assert (game.status, game.ending, places(game)) == (Status.FINISHED, Ending.GIVEN_UP, [2, 1])
    assert game.results.get(user=ann).rating_change < 0


def test_with_more_players_a_bot_plays_on_and_leavers_come_last():
    ann, bob, cy, di = (f.account() for _ in range(4))
    game = f.playing(ann, bob, cy, di)
    absence.resign(game.code, ann)
    assert f.fresh(game).host == bob
    with pytest.raises(NotAllowed, match="resigned"):
        submit_move(game.code, f.login(ann), "draw", "0")
    with pytest.raises(Refused, match="resigned"):
        absence.take_back(game.code, ann)
    timers.run_due(f.fresh(game).due_at)
    assert f.fresh(game).version == 1
    absence.resign(game.code, cy)
    assert places(f.play(game))[::2] == [4, 3]


def test_bots_never_play_on_for_nobody():
    user = f.guest()
    game = f.playing(user, "easy", "easy")
    absence.resign(game.code, user)
    assert (f.fresh(game).status, f.fresh(game).due_at, places(game)) == (
        "finished",
        None,
        [3, 1, 1],
    )


def test_one_person_on_a_shared_device_may_resign_alone():
    parent = f.account()
    game = f.waiting(parent, "easy")
    waiting_room.add_extra(game.code, parent, "Mia")
    f.start(game)
    absence.resign(game.code, parent, game.seats.last().pk)
    assert list(game.seats.values_list("resigned", flat=True)) == [False, False, True]
    assert f.fresh(game).status == Status.PLAYING


def wait(game, **time):
    """As if that long had passed since anything happened there."""
    passed = timedelta(**time)
    Game.objects.filter(pk=game.pk).update(
        active_at=F("active_at") - passed, started_at=F("started_at") - passed
    )
    game.seats.update(presence_changed_at=F("presence_changed_at") - passed)


def goes_away(seat):
    Seat.objects.filter(pk=seat.pk).update(is_away=True, presence_changed_at=timezone.now())


def test_an_absent_player_can_be_handed_to_a_bot_and_come_back():
    ann, bob = f.account("Ann"), f.account()
    game = f.playing(ann, bob)
    goes_away(seat := game.seats.first())
    wait(game, seconds=4)
    with pytest.raises(Refused, match="Ann may be right back"):
        absence.hand_to_bot(game.code, bob, seat.pk)
    wait(game, minutes=2)
    with pytest.raises(NotAllowed):
        absence.hand_to_bot(game.code, f.account(), seat.pk)
    absence.hand_to_bot(game.code, bob, seat.pk)
    assert f.fresh(game).due_at is not None
    absence.take_back(game.code, ann)
    assert f.fresh(game).due_at is None
    with pytest.raises(Refused, match="Ann may be right back"):
        absence.hand_to_bot(game.code, bob, seat.pk)
    submit_move(game.code, f.login(ann), "draw", "0")


def test_a_child_who_wandered_off_with_the_page_open_counts_as_absent():
    bob = f.account()
    game = f.playing(f.guest(), bob)
    wait(game, minutes=3)
    absence.hand_to_bot(game.code, bob, game.seats.first().pk)
    assert game.seats.first().left_at is not None


def cup_over_days(petra, grandpa):
    club = f.club(petra)
    leading.start_cup(club.pk, petra, 1, [petra.pk, f.member(club, grandpa).pk])
    return club.tables.get()


def challenge(petra, grandpa):
    f.finished(petra, grandpa)
    waiting_room.be_ready((game := challenges.challenge(petra, grandpa.pk)).code, grandpa)
    return game


def rematch_of_a_challenge(petra, grandpa):
    return Game.objects.get(code=rematches.rematch(f.play(challenge(petra, grandpa)).code, petra))


def started_without_him(petra, grandpa):
    game = f.waiting(petra, grandpa)
    goes_away(game.seats.get(user=grandpa))
    return f.start(game)


def put_down_for_the_night(petra, grandpa):
    wait(game := f.playing(petra, grandpa), hours=12)
    return game


@pytest.mark.parametrize(
    "slow_game",
    [cup_over_days, challenge, rematch_of_a_challenge, started_without_him, put_down_for_the_night],
)
@pytest.mark.parametrize("as_leader", [False, True])
def test_in_a_game_over_days_an_absence_is_three_days_on_his_turn(slow_game, as_leader):
    petra, grandpa = f.account(), f.account("Grandpa")
    game = slow_game(petra, grandpa)
    goes_away(seat := game.seats.get(user=grandpa))

    def hand_over():
        absence.hand_to_bot(game.code, petra, seat.pk, as_leader=as_leader)

    Game.objects.filter(pk=game.pk).update(turn=1 - seat.index)
    wait(game, days=5)
    with pytest.raises(Refused, match="Grandpa has three days"):
        hand_over()
    Game.objects.filter(pk=game.pk).update(turn=seat.index, active_at=timezone.now())
    wait(game, days=2, hours=23)
    with pytest.raises(Refused, match="Grandpa has three days"):
        hand_over()
    wait(game, hours=1)
    hand_over()
    assert Seat.objects.get(pk=seat.pk).left_at


@pytest.mark.parametrize(
    "slow_game", [cup_over_days, challenge, rematch_of_a_challenge, started_without_him]
)
def test_such_a_game_is_slow_from_its_deal(slow_game):
    petra, grandpa = f.account(), f.account()
    game = slow_game(petra, grandpa)
    goes_away(seat := game.seats.get(user=grandpa))
    Game.objects.filter(pk=game.pk).update(turn=seat.index)
    wait(game, minutes=5)
    with pytest.raises(Refused, match="three days"):
        absence.hand_to_bot(game.code, petra, seat.pk)


@pytest.mark.parametrize("kind", ["child", "pupil"])
def test_it_is_never_a_childs_to_do(kind):
    other = f.account()
    child = f.child(other) if kind == "child" else f.pupil(f.club(other))
    game = f.playing(child, other, first=1)
    wait(game, days=30)
    page = f.client_of(child).get(game.get_absolute_url())
    assert "Let the computer play" not in page.text
    for seat in game.seats.all():
        with pytest.raises(NotAllowed, match="grown-ups"):
            absence.hand_to_bot(game.code, child, seat.pk)


def test_where_there_is_a_clock_it_alone_replaces_people():
    bob = f.account()
    game = f.playing(f.account(), bob, is_rated=True)
    game.seats.update(is_away=True)
    with pytest.raises(Refused, match="clock"):
        absence.hand_to_bot(game.code, bob, game.seats.first().pk)


def test_a_seat_link_moves_a_guest_to_another_device_once():
    host, old, new = f.account(), f.guest(), f.guest()
    game = f.playing(host, old, first=1)
    token = absence.seat_link_token(game.code, host, game.seats.last().pk)
    with pytest.raises(Refused, match="already have a seat"):
        absence.claim_seat(game.code, host, token)
    absence.claim_seat(game.code, new, token)
    assert load_table(game.code).players[1].name == old.guest_name
    with pytest.raises(NotAllowed):
        submit_move(game.code, f.login(old), "draw", "0")
    submit_move(game.code, f.login(new), "draw", "0")
    with pytest.raises(Refused, match="has been used"):
        absence.claim_seat(game.code, f.guest(), token)


def test_a_seat_link_is_the_hosts_to_give_for_a_guest_at_that_private_table():
    host, guest, member = f.account(), f.guest(), f.account()
    game, other = f.playing(host, guest, member), f.playing(host, guest, is_public=True)
    _, guest_seat, member_seat = game.seats.values_list("pk", flat=True)
    with pytest.raises(NotAllowed):
        absence.seat_link_token(game.code, member, guest_seat)
    with pytest.raises(Refused, match="for a guest"):
        absence.seat_link_token(game.code, host, member_seat)
    with pytest.raises(NotAllowed, match="private"):
        absence.seat_link_token(other.code, host, other.seats.last().pk)
    token = absence.seat_link_token(game.code, host, guest_seat)
    for code, wrong in ((other.code, token), (game.code, token[:-1]), (game.code, "é")):
        with pytest.raises(Refused, match="Ask the host"):
            absence.claim_seat(code, f.guest(), wrong)
