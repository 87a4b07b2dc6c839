"""Keeps the totals of stars equal to what the features have stored."""

from django.db.models import QuerySet

from games.accounts.models import User
from games.models import StarTotal
from games.models.results import may_be_listed
from games.results.stars import STAR_BOARDS


def count_stars(user_id: int, *boards: str) -> None:
    """On these boards, or on all. Call it in the transaction that changed them."""
    for board in boards or STAR_BOARDS:
        _count(User.objects.filter(pk=user_id), board)


def count_all_stars() -> None:
    for board in STAR_BOARDS:
        _count(User.objects.all(), board)


def _count(users: QuerySet[User], board: str) -> None:
    stars = STAR_BOARDS[board].stars_of(users)
    totals = [
        StarTotal(user=user, board=board, stars=stars[user.pk], is_listed=may_be_listed(user))
        for user in users.only("is_active", "is_guest").iterator()
        if user.pk in stars
    ]
    StarTotal.objects.filter(user__in=users, board=board).delete()
    # A void does not wait for the person's row, so a game of theirs may be counting too.
    StarTotal.objects.bulk_create(totals, ignore_conflicts=True)
