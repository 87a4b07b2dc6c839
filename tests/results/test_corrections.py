"""Ratings, voiding, deleting and rebuilding all agree."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from games.models import Game, Result, Standing
from games.results.queries import DAILY_CAP
from games.results.services.ledger import delete_game, prepare_correction, rebuild, void_result
from games.results.services.ratings import K, rating_changes
from games.tables.admin import DeleteGame, VoidResult
from games.tools.errors import Refused
from tests.results.support import all_numbers, assert_equals_a_rebuild, at_once, ended, standing
from tests.support.factories import account, fresh, playing

START = datetime(2030, 1, 25, tzinfo=UTC)


@given(st.lists(st.tuples(st.integers(400, 1600), st.integers(1, 6)), min_size=2, max_size=6))
def test_changes_are_small_and_sum_to_nothing(players):
    gains = rating_changes(*zip(*players, strict=True))
    assert sum(round(gain * 100) for gain in gains) == 0
    assert max(map(abs, gains)) <= K + 0.03


def test_an_upset_moves_more_than_an_expected_win():
    assert rating_changes([1200, 1000], [1, 2]) == [3.84, -3.84]
    assert rating_changes([1200, 1000], [2, 1]) == [-12.16, 12.16]
    assert rating_changes([1000, 1000], [2, 2]) == [0, 0]


def season(rng, people, count):
    games = []
    for number in range(count):
        players = rng.sample(people, rng.choice([2, 2, 3, 4]))
        games.append(
            ended(
                *players,
                places=[1, *(rng.choice([2, 2, 3]) for _ in players[1:])],
                chains=tuple(rng.randrange(9) for _ in players),
                at=START + timedelta(hours=5 * number),
                edition=rng.choice(["classic", "bicycle"]),
                is_rated=rng.random() < 0.8,
            )
        )
    return games


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_corrections_equals_a_rebuild(db, seed):
    rng = random.Random(seed)
    people = [account() for _ in range(12)]
    games = season(rng, people, 60)
    assert_equals_a_rebuild()
    for correct in (void_result, delete_game) * 3:
        correct(games.pop(rng.randrange(len(games))))
        assert_equals_a_rebuild()
        people.pop().delete()
        assert_equals_a_rebuild()


def test_a_void_is_as_if_the_game_had_not_been_played(db):
    ann, bob, cat = account(), account(), account()
    ended(ann, account())
    loss = ended(bob, ann, is_rated=True)
    ended(ann, cat, is_rated=True)
    assert standing(cat).rating != 992
    void_result(loss)
    assert (standing(ann).rating, standing(cat).rating) == (1008, 992)
    assert (standing(ann).best_streak, standing(bob).games) == (2, 0)
    assert set(loss.results.values_list("is_void", "rating_change")) == {(True, None)}
    assert fresh(loss).revision == loss.revision + 1


@pytest.mark.parametrize("meanwhile", ["games end", "a player goes", "a void", "a deletion"])
def test_a_correction_that_was_prepared_takes_in_what_happened_since(db, meanwhile):
    rng, people = random.Random(0), [account() for _ in range(6)]
    earlier, game, *_ = (game for game in season(rng, people, 12) if game.is_rated)
    correction = prepare_correction(game)
    if meanwhile == "games end":
        season(rng, people, 6)
    elif meanwhile == "a player goes":
        season(rng, people, 6)
        game.results.first().user.delete()
    else:
        (void_result if meanwhile == "a void" else delete_game)(earlier)
    assert correction.still_holds() == (meanwhile == "games end")
    void_result(game, correction)
    assert_equals_a_rebuild()


@pytest.mark.parametrize("operation", [VoidResult(), DeleteGame()], ids=lambda each: each.name)
def test_an_admin_follows_later_games_with_no_lock_held(transactional_db, monkeypatch, operation):
    ann, bob, in_transaction = account(), account(), []
    game, _later = (ended(ann, bob, is_rated=True) for _ in range(2))

    def noting(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return rating_changes(*arguments)

    monkeypatch.setattr("games.results.services.ratings.rating_changes", noting)
    operation.carry_out(account(is_staff=True, is_superuser=True), game, {})
    assert in_transaction == [False, False]
    assert standing(ann).rating == 1008


def test_nothing_to_void(db):
    game = ended(account(), account())
    void_result(game)
    with pytest.raises(Refused, match="void already"):
        void_result(game)
    with pytest.raises(Refused, match="no result"):
        void_result(playing(account(), "easy"))


def test_a_game_with_no_result_can_be_deleted(db):
    delete_game(playing(account(), "easy"))
    assert not Game.objects.exists()


def test_a_rebuild_reads_games_whose_rows_alternate(db):
    one, other = (ended(account(), account(), is_rated=True) for _ in range(2))
    Result.objects.filter(place=2).update(id=F("id") + 100)
    assert one.results.latest("pk").pk > other.results.earliest("pk").pk
    assert_equals_a_rebuild()


def test_a_rebuild_refuses_a_damaged_ledger(db):
    ended(account(), account()).results.filter(place=2).delete()
    before = all_numbers()
    with pytest.raises(Refused, match="lacks some results"):
        rebuild()
    assert all_numbers() == before


def test_games_of_the_same_people_end_at_once(transactional_db):
    ann, bob = account(), account()

    def win(*players):
        return lambda: [ended(*players, is_rated=True, at=START) for _ in range(4)]

    at_once([win(ann, bob), win(bob, ann)] * 2)
    assert standing(ann).games == standing(bob).games == DAILY_CAP
    assert standing(ann).rating + standing(bob).rating == pytest.approx(2000)
    assert_equals_a_rebuild()


def test_voids_and_a_rebuild_while_games_end(transactional_db):
    people = [account() for _ in range(6)]
    games = season(random.Random(0), people, 12)
    at_once(
        [
            lambda: [void_result(game, prepare_correction(game)) for game in games[:6]],
            lambda: [rebuild() for _ in range(3)],
            lambda: season(random.Random(1), people, 12),
            lambda: season(random.Random(2), people, 12),
        ]
    )
    assert Standing.objects.filter(edition="").count() == len(people)
    assert_equals_a_rebuild()
