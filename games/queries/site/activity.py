"""What is going on across the site, for admin's index."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q

from games import periods
from games.models import Game, Presence, Report, Status
from games.models.kinds import UNCOUNTED_KINDS

DAYS_SHOWN = 14
# What the index counts, and the lists that it links to show.
GAMES = Q(started_at__isnull=False) & ~Q(kind__in=UNCOUNTED_KINDS)


class Day(NamedTuple):
    day: date
    games: int


def count_games(status: Status) -> int:
    return Game.objects.filter(status=status).exclude(kind__in=UNCOUNTED_KINDS).count()


def players_online(now: datetime) -> int:
    """People who have a table of theirs open, each counted once."""
    return Presence.objects.filter(expires_at__gt=now).values("user").distinct().count()


def open_reports() -> int:
    return Report.objects.filter(settled_at=None).count()


def opened_between(first: date, last: date) -> Q:
    """A filter on Game, by whole days in the site's time zone."""
    end = periods.start_of(last + timedelta(days=1))
    return Q(created_at__gte=periods.start_of(first), created_at__lt=end)


def games_a_day(today: date) -> list[Day]:
    """Games that were dealt, by the day their table opened, today last."""
    dealt = Game.objects.filter(GAMES)
    days = (today - timedelta(days=ago) for ago in reversed(range(DAYS_SHOWN)))
    # A range a day uses the index. Grouping by date would call Python for each row on SQLite.
    return [Day(day, dealt.filter(opened_between(day, day)).count()) for day in days]
