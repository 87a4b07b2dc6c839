from datetime import timedelta

import pytest
from django.utils import timezone

from games.errors import NotAllowed, Refused
from games.models import Ending, Game, Status
from games.queries.tables.table import load_table
from games.services.tables import absence, seat_links, timers, waiting_room
from games.services.tables.moves import submit_move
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


def test_an_absent_player_can_be_handed_to_a_bot_and_come_back():
    ann, bob = f.account("Ann"), f.account()
    game = f.playing(ann, bob)
    seat = game.seats.first()
    with pytest.raises(Refused, match="Ann is still here"):
        absence.hand_to_bot(game.code, bob, seat.pk)
    game.seats.filter(pk=seat.pk).update(is_away=True)
    with pytest.raises(NotAllowed):
        absence.hand_to_bot(game.code, f.account(), seat.pk)
    absence.hand_to_bot(game.code, bob, seat.pk)
    assert f.fresh(game).due_at is not None
    absence.take_back(game.code, ann)
    assert f.fresh(game).due_at is None
    submit_move(game.code, f.login(ann), "draw", "0")


def test_a_child_who_wandered_off_with_the_page_open_counts_as_absent():
    bob = f.account()
    game = f.playing(f.guest(), bob)
    Game.objects.update(active_at=timezone.now() - timedelta(minutes=3))
    absence.hand_to_bot(game.code, bob, game.seats.first().pk)
    assert game.seats.first().left_at is not None


def test_where_there_is_a_clock_it_alone_replaces_people():
    bob = f.account()
    game = f.playing(f.account(), bob, is_rated=True)
    game.seats.update(is_away=True)
    with pytest.raises(Refused, match="clock"):
        absence.hand_to_bot(game.code, bob, game.seats.first().pk)


def test_a_seat_link_moves_a_guest_to_another_device_once():
    host, old, new = f.account(), f.guest(), f.guest()
    game = f.playing(host, old, first=1)
    token = seat_links.seat_link_token(game.code, host, game.seats.last().pk)
    with pytest.raises(Refused, match="already have a seat"):
        seat_links.claim_seat(game.code, host, token)
    seat_links.claim_seat(game.code, new, token)
    assert load_table(game.code).players[1].name == old.guest_name
    with pytest.raises(NotAllowed):
        submit_move(game.code, f.login(old), "draw", "0")
    submit_move(game.code, f.login(new), "draw", "0")
    with pytest.raises(Refused, match="has been used"):
        seat_links.claim_seat(game.code, f.guest(), token)


def test_a_seat_link_is_the_hosts_to_give_for_a_guest_at_that_private_table():
    host, guest, member = f.account(), f.guest(), f.account()
    game, other = f.playing(host, guest, member), f.playing(host, guest, is_public=True)
    _, guest_seat, member_seat = game.seats.values_list("pk", flat=True)
    with pytest.raises(NotAllowed):
        seat_links.seat_link_token(game.code, member, guest_seat)
    with pytest.raises(Refused, match="for a guest"):
        seat_links.seat_link_token(game.code, host, member_seat)
    with pytest.raises(NotAllowed, match="private"):
        seat_links.seat_link_token(other.code, host, other.seats.last().pk)
    token = seat_links.seat_link_token(game.code, host, guest_seat)
    for code, wrong in ((other.code, token), (game.code, token[:-1]), (game.code, "é")):
        with pytest.raises(Refused, match="Ask the host"):
            seat_links.claim_seat(code, f.guest(), wrong)
