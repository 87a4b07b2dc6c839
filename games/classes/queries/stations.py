"""A class's stations, and whose turn it is at them."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Club, Kind, Membership, Seat, Station, Status
from games.tools.periods import start_of, week_of

from .pupils import pupils_of

CODE_LASTS = timedelta(hours=1)


def _live(now: datetime) -> QuerySet[Station]:
    has_lapsed = Q(tablet="", created_at__lte=now - CODE_LASTS)
    return Station.objects.filter(~has_lapsed, ends_at__gt=now).select_related("club", "game")


def stations_of(club: Club) -> QuerySet[Station]:
    return _live(timezone.now()).filter(club=club).order_by("number")


def lapsed_stations(now: datetime) -> QuerySet[Station]:
    return Station.objects.exclude(pk__in=_live(now).values("pk"))


def station_by_code(code: str) -> Station | None:
    return _live(timezone.now()).filter(code=code).first() if code else None


def station_on(tablet: str) -> Station | None:
    return _live(timezone.now()).filter(tablet=tablet).first() if tablet else None


def players_at(station: Station) -> list[int]:
    """The user ids of its latest game, in the order of their seats."""
    seats = Seat.objects.filter(game=station.game_id or 0, user__isnull=False)
    return list(seats.values_list("user", flat=True))


def have_had_a_turn(club: Club, now: datetime) -> set[int]:
    """The user ids of those who have finished a hand at a station since Monday."""
    games = club.tables.filter(
        status=Status.FINISHED, kind=Kind.STATION, finished_at__gte=start_of(week_of(now))
    )
    seats = Seat.objects.filter(game__in=games, user__isnull=False)
    return set(seats.values_list("user", flat=True))


def next_in_line(station: Station, but_not: Collection[int]) -> list[Membership]:
    """Whoever has waited longest is first. A child who is off sick is called once, not all day."""
    others = stations_of(station.club).exclude(pk=station.pk)
    playing = Seat.objects.filter(
        game__in=others.filter(game__status=Status.PLAYING).values("game")
    )
    busy = {*but_not, *playing.values_list("user", flat=True)}
    free = [each for each in pupils_of(station.club) if each.user_id not in busy]
    return sorted(free, key=lambda each: each.called_at or each.joined_at)
