"""The filters beside the lists. A value that is not on offer leads back to the plain list."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.contrib.admin import SimpleListFilter
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format

from games.accounts.models import User, grown_up
from games.models import Edition, Game, Kind, Presence, Report, Status
from games.models.kinds import UNCOUNTED_KINDS
from games.tools import periods
from games.words import Text

from .lists import is_id, seated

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


class Choice(SimpleListFilter):
    options: Mapping[str, tuple[Text, Q]]  # a value in the address: its label and its rows

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, str(label)) for value, (label, _) in self.options.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = self.value()
        if not value:
            return queryset
        if value not in self.options:
            raise IncorrectLookupParameters
        return queryset.filter(self.options[value][1])


def _yes_or_no(field: str) -> dict[str, tuple[Text, Q]]:
    return {"yes": ("Yes", Q(**{field: True})), "no": ("No", Q(**{field: False}))}


class ByStatus(Choice):
    title = parameter_name = "status"
    options = {status.value: (status.label, Q(status=status)) for status in Status} | {
        # Nearly all are finished. Asked directly, SQLite takes the status index and sorts the lot.
        "finished": ("Finished", ~Q(status__in=[s for s in Status if s != Status.FINISHED]))
    }


class ByKindOfGame(Choice):
    title = parameter_name = "kind"
    options = {
        "game": ("Games", GAMES),
        "lesson": ("Lessons", Q(kind=Kind.LESSON)),
        "undealt": ("Never dealt", Q(started_at=None)),
    }


class ByEdition(Choice):
    title = parameter_name = "edition"
    options = {edition.value: (edition.label, Q(edition=edition)) for edition in Edition}


class ByRated(Choice):
    title = parameter_name = "rated"
    options = _yes_or_no("is_rated")


class ByKindOfUser(Choice):
    title = parameter_name = "kind"
    options = {
        "account": ("Accounts", Q(is_guest=False)),
        "guest": ("Guests", grown_up() & Q(is_guest=True)),
        "child": ("Children", Q(guardian__isnull=False)),
        "pupil": ("Pupils", Q(classroom__isnull=False)),
        "staff": ("Staff", Q(is_staff=True)),
    }


class ByBan(Choice):
    title = parameter_name = "banned"
    options = {"yes": ("Yes", Q(is_active=False)), "no": ("No", Q(is_active=True))}


class ByState(Choice):
    title = parameter_name = "state"
    options = {
        "open": ("Open", Q(settled_at__isnull=True)),
        "settled": ("Settled", Q(settled_at__isnull=False)),
    }


class ByDate(SimpleListFilter):
    """Recent spans, or any one day. Django's date_hierarchy would read every row."""

    title = parameter_name = "date"
    template = "admin/_date_filter.html"
    SPANS = {"today": ("Today", 1), "week": ("Past 7 days", 7), "month": ("Past 30 days", 30)}

    def day(self) -> date | None:
        try:
            day = date.fromisoformat(self.value() or "")
        except ValueError:
            return None
        return day if date.min.year < day.year < date.max.year else None

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        spans = [(value, label) for value, (label, _) in self.SPANS.items()]
        day = self.day()
        return [*spans, (str(self.value()), date_format(day))] if day else spans

    def choices(self, changelist: Any) -> Iterator[Any]:
        # For the form that picks a day, which must not drop the search or the other filters.
        self.kept = [(k, v) for k, v in changelist.params.items() if k != self.parameter_name]
        return super().choices(changelist)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value, today = self.value(), timezone.localdate()
        if not value:
            return queryset
        if day := self.day():
            return queryset.filter(opened_between(day, day))
        if value not in self.SPANS:
            raise IncorrectLookupParameters
        first = today - timedelta(days=self.SPANS[value][1] - 1)
        return queryset.filter(opened_between(first, today))


class ByPlayer(SimpleListFilter):
    """Reached from a person's page. It lists that one person, never all of them."""

    title = parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        value = self.value()
        if not value:
            return []
        if not is_id(value):
            raise IncorrectLookupParameters
        return [(value, str(User.objects.filter(pk=value).first() or "Nobody"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(seated([int(self.value() or 0)]))
