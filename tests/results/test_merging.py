"""A kept guest's results, against a rebuild and the daily cap."""

import random
from collections import Counter
from datetime import timedelta
from itertools import combinations

import pytest
from django.utils import timezone

from games.models import Excluded, Game, Result
from games.people.services import guest_merge
from games.results.queries import DAILY_CAP
from games.results.services.ledger import void_result
from games.tools import periods
from tests.results.support import assert_equals_a_rebuild, ended, standing
from tests.support import factories as f

pytestmark = pytest.mark.django_db

NOON = periods.start_of(periods.day_of(timezone.now())) + timedelta(hours=12)


def keep(guest, account):
    assert guest_merge.bring_along(guest, account)
    guest_merge.keep(account, guest.pk)


def ratings():
    return list(Result.objects.order_by("pk").values_list("rating_before", "rating_change"))


def most_meetings_in_a_day():
    met = Counter()
    for game in Game.objects.prefetch_related("results"):
        counted = sorted(result.player for result in game.results.all() if not result.excluded)
        assert len(counted) in (0, game.results.count())
        met.update((periods.day_of(game.finished_at), pair) for pair in combinations(counted, 2))
    return max(met.values())


@pytest.mark.parametrize("seed", range(4))
def test_any_history_stays_equal_to_a_rebuild_and_under_the_cap(seed):
    chance = random.Random(seed)
    ann, bob, cy = f.account(), f.account(), f.account()
    selves = [[ann, f.guest(), f.guest()], [bob, f.guest()], [cy], ["bot"]]
    for number in range(90):
        players = [chance.choice(one) for one in chance.sample(selves, chance.choice((2, 3, 3)))]
        game = ended(
            *players,
            at=NOON + timedelta(days=number // 60, seconds=number),
            chains=tuple(chance.randint(1, 9) for _ in players),
            edition=chance.choice(("classic", "bicycle")),
            is_rated=set(players) <= {ann, bob, cy},
        )
        if chance.random() < 0.05:
            void_result(game)
    before, capped = ratings(), Result.objects.exclude(excluded="").count()
    for account, *guests in chance.sample(selves, len(selves)):
        for guest in guests:
            keep(guest, account)
            assert_equals_a_rebuild()
            assert most_meetings_in_a_day() <= DAILY_CAP
    assert ratings() == before
    assert Result.objects.exclude(excluded="").count() > capped


def test_new_guests_are_no_way_past_the_daily_cap():
    ann, bob, guest = f.account(), f.account(), f.guest()
    as_guest = [ended(guest, bob, at=NOON) for _ in range(4)]
    for _ in range(DAILY_CAP - 1):
        ended(ann, bob, at=NOON, is_rated=True)
    ended(guest, bob, at=NOON + timedelta(days=1))
    keep(guest, ann)
    assert standing(ann).wins == standing(bob).games == DAILY_CAP + 1
    assert (
        list(Game.objects.filter(results__excluded=Excluded.DAILY_CAP).distinct().order_by("pk"))
        == as_guest[1:]
    )


def test_streaks_go_by_the_order_that_the_games_ended():
    ann, guest = f.account(), f.guest()
    for players in ((ann, "bot"), ("bot", guest), (ann, "bot"), (guest, "bot"), (ann, "bot")):
        ended(*players)
    keep(guest, ann)
    kept = standing(ann, "bots")
    assert (kept.games, kept.wins, kept.best_streak) == (5, 4, 3)
