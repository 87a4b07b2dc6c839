import random
from collections import Counter
from itertools import combinations

import pytest

from games.rounds.queries import History
from games.rounds.services.dealing import groups


def pairs_in(tables):
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]


def group(size, history=None, *, scores=None, met_in_cup=(), blocked=(), seed=0):
    return groups(
        range(size),
        history or History(Counter(), Counter()),
        scores=scores or {},
        met_in_cup=met_in_cup,
        blocked=blocked,
        chance=random.Random(seed),
    )


def rounds_of(size, count):
    history = History(Counter(), Counter())
    for number in range(1, count + 1):
        tables = group(size, history, seed=number)
        history.meetings.update(dict.fromkeys(pairs_in(tables), number))
        history.threes.update({one: number for table in tables if len(table) > 2 for one in table})
        yield tables


@pytest.mark.parametrize("size", [*range(2, 12), 24, 31, 99])
def test_everyone_sits_once_in_pairs_and_at_most_one_three(size):
    tables = group(size)
    assert sorted(one for table in tables for one in table) == list(range(size))
    assert Counter(map(len, tables)) == +Counter({2: size // 2 - size % 2, 3: size % 2})


@pytest.mark.parametrize(("size", "count"), [(4, 3), (6, 3), (8, 5), (9, 3), (24, 12), (25, 10)])
def test_nobody_meets_twice_while_there_are_others_to_meet(size, count):
    met = [pair for tables in rounds_of(size, count) for pair in pairs_in(tables)]
    assert len(met) == len(set(met))


def test_a_repeat_that_cannot_be_helped_is_the_oldest():
    first, *_, fourth = rounds_of(4, 4)
    assert set(pairs_in(fourth)) == set(pairs_in(first))


def test_the_three_goes_round():
    threes = [one for tables in rounds_of(25, 5) for t in tables if len(t) > 2 for one in t]
    assert len(set(threes)) == 15


def test_a_cup_pairs_by_score_with_the_leaders_first():
    scores = {0: 3, 1: 9, 2: 6, 3: 3, 4: 6, 5: 9}
    assert list(map(set, group(6, scores=scores))) == [{1, 5}, {2, 4}, {0, 3}]


def test_a_cup_takes_the_next_nearest_score_sooner_than_repeat_a_game():
    scores = {0: 9, 1: 9, 2: 8, 3: 8, 4: 3, 5: 3}
    tables = group(6, scores=scores, met_in_cup={frozenset((0, 1))})
    assert {4, 5} in map(set, tables)
    assert {0, 1} not in map(set, tables)


@pytest.mark.parametrize("seed", range(10))
def test_a_block_is_seated_around(seed):
    blocked = {frozenset((0, other)) for other in (1, 2, 3, 4)}
    assert {0, 5} in map(set, group(6, blocked=blocked, seed=seed))


def test_two_with_a_block_and_nobody_else_sit_apart():
    assert sorted(group(2, blocked={frozenset((0, 1))})) == [(0,), (1,)]
