"""People who have solved puzzles, and their prizes."""

from datetime import date, timedelta

from django.urls import reverse

from games.prizes.queries import earned
from tests.support import factories as f

FIRST_DAY = date(2026, 3, 1)


def solve(user, day, sizes=(5,), on=None):
    """Days are counted from FIRST_DAY."""
    for size in sizes:
        user.puzzle_results.create(
            day=FIRST_DAY + timedelta(day),
            size=size,
            solved_on=FIRST_DAY + timedelta(day if on is None else on),
        )


def keys(user):
    return {prize.key for prize in earned(user)}


def use(user, prize, **more):
    response = f.client_of(user).post(reverse("prizes:use"), {"prize": prize, **more})
    user.refresh_from_db()
    return response
