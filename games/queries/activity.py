"""What is going on across the site, for admin's index."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.models import Game, Presence, Report, Status

DAYS_SHOWN = 14


class Day(NamedTuple):
    day: date
    games: int


def count_games(status: Status) -> int:
    return Game.objects.filter(status=status).count()


def players_online(now: datetime) -> int:
    """People who have a table of theirs open, each counted once."""
    return Presence.objects.filter(expires_at__gt=now).values("user").distinct().count()


def open_reports() -> int:
    return Report.objects.filter(settled_at=None).count()


def opened_between(first: date, last: date) -> Q:
    """A filter on Game, by whole days in the site's time zone."""
    start, end = (
        timezone.make_aware(datetime.combine(day, time.min))
        for day in (first, last + timedelta(days=1))
    )
    return Q(created_at__gte=start, created_at__lt=end)


def games_a_day(today: date) -> list[Day]:
    """Games that were dealt, by the day their table opened, today last."""
    dealt = Game.objects.filter(started_at__isnull=False)
    days = (today - timedelta(days=ago) for ago in reversed(range(DAYS_SHOWN)))
    # A range a day uses the index. Grouping by date would call Python for each row on SQLite.
    return [Day(day, dealt.filter(opened_between(day, day)).count()) for day in days]
