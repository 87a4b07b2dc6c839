"""What a finished game writes, and what counts."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.clubs.services import membership
from games.models import Excluded, Result, Standing
from games.people.queries.export import results_and_clubs
from games.results.queries import DAILY_CAP
from games.tables.services import absence, hosting, waiting_room
from tests.results.support import assert_equals_a_rebuild, ended, standing
from tests.support.factories import account, finished, guest, play, playing, start, waiting

pytestmark = pytest.mark.django_db
NOON = datetime(2030, 1, 15, 12, tzinfo=UTC)


def test_a_played_game_is_written_for_both_players():
    ann, bob = account(), account()
    game = finished(ann, bob, is_rated=True)
    chains = game.read_state().view.longest_chains
    rows = game.results.order_by("place").values_list(
        "user", "won", "longest_chain", "rating_change"
    )
    assert list(rows) == [(ann.pk, True, chains[0], 8), (bob.pk, False, chains[1], -8)]
    assert (standing(ann).wins, standing(ann).rating, standing(bob).rating) == (1, 1008, 992)
    assert standing(ann, edition="classic").wins == 1
    assert standing(ann, edition="bicycle").games == 0


def test_a_casual_game_moves_no_rating():
    ann = account()
    game = ended(ann, account())
    assert [result.rating_change for result in game.results.all()] == [None, None]
    assert (standing(ann).wins, standing(ann).rated_games) == (1, 0)


def test_bots_are_kept_apart_and_have_no_cap():
    ann = account()
    for _ in range(DAILY_CAP + 1):
        ended(ann, "bot", at=NOON)
    ended(ann, account(), "bot", at=NOON)
    assert (standing(ann, "bots").wins, standing(ann).wins) == (DAILY_CAP + 1, 1)


def test_a_head_start_counts_for_nothing():
    game = play(playing(account(), account(), spots=2))
    assert {result.excluded for result in game.results.all()} == {Excluded.HEAD_START}
    assert not Standing.objects.exists()


def test_a_lesson_is_not_in_the_ledger():
    assert play(hosting.start_lesson(account())).status == "finished"
    assert not Result.objects.exists()


@pytest.mark.parametrize(("others", "boards"), [((), set()), (("easy",), {"bots"})])
def test_an_extra_seat_is_not_another_person(others, boards):
    ann = account()
    game = waiting(ann, *others)
    waiting_room.add_extra(game.code, ann, "Tim")
    assert play(start(game)).results.count() == 1
    assert set(Standing.objects.values_list("opponents", flat=True)) == boards


def test_giving_up_at_the_start_gives_no_win_and_dodges_no_loss():
    ann, bob = account(), account()
    ended(ann, account())
    ended(bob, account())
    game = play(playing(ann, bob, is_rated=True), until=lambda view: view.turns == 1)
    absence.resign(game.code, bob)
    assert (standing(ann).games, standing(ann).wins, standing(ann).streak) == (1, 1, 1)
    assert (standing(bob).games, standing(bob).streak, standing(bob).rating) == (2, 0, 992)
    assert standing(ann).rating == 1008
    assert "no win" in game.results.get(user=ann).remark
    assert_equals_a_rebuild()


def test_giving_up_after_everyones_turn_gives_a_win():
    ann, bob = account(), account()
    game = play(playing(ann, bob), until=lambda view: view.turns == 2)
    absence.resign(game.code, bob)
    assert standing(ann).wins == 1


def test_the_last_to_leave_has_not_won():
    ann, bob = account(), account()
    game = play(playing(ann, bob), until=lambda view: view.turns == 2)
    absence.hand_to_bot(game.code, None, game.seats.get(user=ann).pk)
    absence.resign(game.code, bob)
    assert [result.won for result in game.results.all()] == [False, False]


def test_the_daily_cap():
    ann, bob, cat = account(), account(), account()
    for _ in range(DAILY_CAP):
        ended(ann, bob, at=NOON, is_rated=True)
    rating = standing(ann).rating
    capped = ended(ann, bob, at=NOON, is_rated=True, edition="bicycle")
    ended(ann, bob, guest(), at=NOON)
    assert (standing(ann).wins, standing(ann).rating) == (DAILY_CAP, rating)
    assert set(capped.results.values_list("excluded", "rating_change")) == {("daily_cap", None)}

    ended(ann, cat, at=NOON)
    ended(ann, bob, at=NOON + timedelta(hours=12))
    assert standing(ann).wins == DAILY_CAP + 2
    assert_equals_a_rebuild()


def test_streaks_chains_and_chance():
    ann, bob, cat = account(), account(), account()
    ended(ann, bob, chains=(3, 9))
    ended(ann, bob, chains=(6, 1), edition="bicycle")
    ended(bob, ann, cat, account())
    ended(ann, bob)
    mine = standing(ann)
    assert (mine.streak, mine.best_streak, mine.longest_chain, mine.chance_wins) == (1, 2, 6, 1.75)
    assert standing(ann, edition="classic").best_streak == 1
    assert standing(bob).longest_chain == 9


def test_a_win_that_arrives_late_stays_out_of_the_new_week():
    ann, bob = account(), account()
    monday = datetime(2030, 4, 1, tzinfo=UTC)
    ended(ann, bob, at=monday)
    ended(ann, bob, at=monday - timedelta(seconds=1))
    assert (standing(ann).wins, standing(ann).week_wins, standing(ann).month_wins) == (2, 1, 1)


@pytest.mark.parametrize("seats", [2, 6])
def test_a_finish_takes_five_queries(seats, django_assert_num_queries):
    players = [account() for _ in range(seats)]
    ended(*players[:2], is_rated=True)
    making_the_game = 5  # a savepoint and its release, a free code, the game, the seats
    with django_assert_num_queries(making_the_game + 5):
        ended(*players, is_rated=True)


def test_the_export_is_json_and_names_nobody_else():
    ann = account()
    game = ended(ann, account("Zebedee"), is_rated=True, at=timezone.now())
    membership.create_club(ann, "The Oaks")
    data = results_and_clubs(ann)
    assert (data["results"][0]["game"], data["results"][0]["rating_change"]) == (game.code, 8)
    assert (data["clubs"][0]["name"], data["clubs"][0]["owner"]) == ("The Oaks", True)
    assert "Zebedee" not in json.dumps(data)
