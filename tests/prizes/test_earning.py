"""What earns each prize."""

import pytest

from games.people.services.guest_merge import merge
from games.prizes.catalogue import PRIZES
from games.prizes.queries import progress_of
from tests.prizes.earners import keys, solve, use
from tests.support import factories as f
from tests.trail.support import having_won

pytestmark = pytest.mark.django_db


def test_each_rung_earns_a_prize_of_its_own():
    user = f.guest()
    assert keys(user) == keys(None) == set()
    for rung, key in enumerate(["waves", "koala", "circuits", "tiger", "dragon", "royal"], 1):
        before = keys(user)
        assert keys(having_won(user, rung)) - before == {key}


def test_the_first_solve_earns_a_back():
    user = f.guest()
    solve(user, 0, (5, 7))
    assert keys(user) == {"jigsaw"}


def test_all_three_must_be_of_one_day():
    user = f.guest()
    solve(user, 0, (5, 7))
    solve(user, 5, (10,))
    assert "octopus" not in keys(user)
    solve(user, 0, (10,), on=9)
    assert "octopus" in keys(user)


@pytest.mark.parametrize(("key", "total"), [("jungle", 10), ("space", 30)])
def test_totals(key, total):
    user = f.guest()
    for day in range(total - 1):
        solve(user, 2 * day)
    assert {each.sticker.key: each.done for each in progress_of(user)}[key] == total - 1
    assert key not in keys(user)
    solve(user, 99)
    assert key in keys(user)


@pytest.mark.parametrize(("key", "length"), [("rainbow", 3), ("unicorn", 7)])
def test_a_run_of_days_is_kept_after_it_ends(key, length):
    user = f.guest()
    for day in range(length - 1):
        solve(user, day)
    assert key not in keys(user)
    solve(user, length - 1)
    solve(user, 50)
    assert key in keys(user)


def test_a_run_is_of_days_played_or_of_days_filled_in():
    regular, catching_up = f.guest(), f.guest()
    for day in range(3):
        solve(regular, 2 * day, on=20 + day)
        solve(catching_up, day, on=20)
    assert "rainbow" in keys(regular) & keys(catching_up)


def test_every_prize_can_be_earned():
    user = having_won(f.guest(), *range(1, 7))
    for day in range(10):
        solve(user, day, (5, 7, 10))
    assert keys(user) == set(PRIZES)


def test_a_guests_prizes_and_back_come_along_to_an_account():
    guest, account = having_won(f.guest(), 1, 2), having_won(f.account(avatar="pig"), 1, 3)
    solve(guest, 0)
    use(guest, "waves")
    use(guest, "koala")
    merge(guest, account)
    account.refresh_from_db()
    assert keys(account) == {"waves", "koala", "circuits", "jigsaw"}
    assert (account.card_back, account.avatar) == ("waves", "pig")
