"""When the report gives a score, calls something a change, or names a mix-up."""

import itertools
from math import comb

import pytest

from games.card_sets.catalogue import PLAIN
from games.counting.queries.figures import Change, MixUp, Share, Taps, chance_of, compared, together


@pytest.mark.parametrize(
    ("right", "tries", "percent"),
    [(0, 0, None), (4, 4, None), (5, 5, 100), (0, 5, 0), (1, 8, 13), (299, 300, 99), (1, 300, 1)],
)
def test_a_score_needs_five_tries_and_is_never_rounded_to_perfect(right, tries, percent):
    assert Share(right, tries).percent == percent


@pytest.mark.parametrize(
    ("now", "before", "change"),
    [
        ((50, 50), (0, 4), Change.UNKNOWN),
        ((4, 4), (0, 50), Change.UNKNOWN),
        ((6, 7), (3, 7), Change.UNCLEAR),
        ((19, 20), (8, 20), Change.UP),
        ((8, 20), (19, 20), Change.DOWN),
        ((40_000, 50_000), (39_990, 50_000), Change.UNCLEAR),
    ],
)
def test_a_change_needs_enough_tries_and_more_than_chance(now, before, change):
    assert compared(Share(*now), Share(*before)).change == change


def test_the_chance_is_that_of_fishers_tea_tasting():
    assert chance_of(Share(4, 4), Share(0, 4)) == pytest.approx(2 / 70)
    assert chance_of(Share(1, 4), Share(3, 4)) == pytest.approx(2 * 17 / 70)


@pytest.mark.parametrize(("tries", "skill"), [(5, 0.5), (12, 0.8), (40, 0.5)])
def test_a_child_who_has_not_changed_gets_an_arrow_less_than_once_in_a_hundred(tries, skill):
    odds = [comb(tries, n) * skill**n * (1 - skill) ** (tries - n) for n in range(tries + 1)]
    false_arrows = sum(
        odds[now] * odds[before]
        for now, before in itertools.product(range(tries + 1), repeat=2)
        if compared(Share(now, tries), Share(before, tries)).change != Change.UNCLEAR
    )
    assert 0 < false_arrows < 0.01


def test_a_class_has_not_improved_because_its_best_counter_played_more():
    strong, weak = compared(Share(90, 100), Share(9, 10)), compared(Share(3, 10), Share(30, 100))
    whole = together([strong, weak])
    assert (whole.before.percent, whole.now.percent, whole.change) == (35, 85, Change.UNCLEAR)


def test_small_gains_by_many_children_are_a_gain_for_the_class():
    one = compared(Share(8, 10), Share(6, 10))
    assert (one.change, together([one] * 24).change) == (Change.UNCLEAR, Change.UP)


def test_a_mix_up_is_a_wrong_tap_made_twice_and_in_a_quarter_of_the_tries():
    taps = Taps()
    for number, tapped, times in [(6, 9, 4), (6, 6, 3), (2, 5, 1), (3, 8, 2), (3, 3, 7), (7, 1, 2)]:
        taps.add(PLAIN, "blank", number, 0, tapped, times)
    assert taps.mix_ups() == [MixUp("", "6", "9", 4, 7), MixUp("", "7", "1", 2, 2)]
