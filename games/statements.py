"""SQL that is written once and run often. The ORM takes far longer to write it than to run it."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache, cached_property, lru_cache
from inspect import signature
from typing import Any, Generic, ParamSpec, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connections, models

_M = TypeVar("_M", bound=models.Model)
_P = ParamSpec("_P")

# Their values pass to and from both databases as they are, or as times do here. No subclasses.
PLAIN_FIELDS = (
    *(models.BigAutoField, models.ForeignKey, models.OneToOneField, models.BooleanField),
    *(models.PositiveIntegerField, models.PositiveSmallIntegerField, models.BigIntegerField),
    *(models.IntegerField, models.SmallIntegerField, models.FloatField),
    *(models.CharField, models.EmailField, models.TextField, models.DateTimeField),
)


class Columns(Generic[_M]):
    def __init__(self, model: type[_M]) -> None:
        fields = model._meta.concrete_fields
        for field in fields:
            if not _is_plain(field):
                raise ImproperlyConfigured(
                    f"{field} needs Django to convert or fill in its value, which the statements "
                    f"of {__name__} do not do. Use a plain field, or teach them."
                )
        self.model, self.table, self.count = model, model._meta.db_table, len(fields)
        self.sql = ", ".join(f'{self.table}."{field.column}"' for field in fields)
        # For one table alone. On SQLite, Django reads through a statement each time that it runs.
        self.short_sql = ", ".join(f'"{field.column}"' for field in fields)
        self.columns = {field.attname: field.column for field in fields}
        self._times = [n for n, f in enumerate(fields) if isinstance(f, models.DateTimeField)]

    def instance(self, row: Sequence[Any]) -> _M:
        values = list(row)
        for index in self._times:
            values[index] = aware(values[index])
        return self.model.from_db(DEFAULT_DB_ALIAS, self.columns, values)


class WrittenOnce(Generic[_P, _M]):
    """Decorates a function that builds a query. It is called once, with a blank for each argument.

    So it may only hand its arguments to lookups: it cannot add to them, or branch on them.
    """

    def __init__(self, build: Callable[_P, "models.QuerySet[_M, Any]"]) -> None:
        self._build: Callable[..., models.QuerySet[_M, Any]] = build

    def rows(self, *values: _P.args, **_: _P.kwargs) -> list[tuple[Any, ...]]:
        """As the database gives them: see `aware`."""
        sql, params, _model = self._written
        return rows(sql, *[values[p.place] if isinstance(p, _Blank) else p for p in params])

    def column(self, *values: _P.args, **_: _P.kwargs) -> list[Any]:
        return [row[0] for row in self.rows(*values, **_)]

    def instances(self, *values: _P.args, **_: _P.kwargs) -> list[_M]:
        return list(map(columns_of(self._written[2]).instance, self.rows(*values, **_)))

    def first(self, *values: _P.args, **_: _P.kwargs) -> _M | None:
        return next(iter(self.instances(*values, **_)), None)

    @cached_property
    def _written(self) -> tuple[str, tuple[Any, ...], type[_M]]:
        found = self._build(*map(_Blank, range(len(signature(self._build).parameters))))
        return *found.query.sql_with_params(), found.model


class _Blank(models.Expression):
    def __init__(self, place: int) -> None:
        super().__init__(models.Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


@cache
def columns_of(model: type[_M]) -> Columns[_M]:
    return Columns(model)


def aware(time: datetime | None) -> datetime | None:
    """SQLite gives a time without its zone."""
    return time.replace(tzinfo=UTC) if time is not None and time.tzinfo is None else time


@cache
def is_sqlite() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "sqlite"


def rows(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, _adapted(values))
        return list(cursor.fetchall())


def changes(*statements: tuple[str, Sequence[Any]]) -> bool:
    """Runs each with its values, but stops at one that changes nothing, and says so."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for sql, values in statements:
            cursor.execute(sql, _adapted(values))
            if not cursor.rowcount:
                return False
    return True


def _adapted(values: Sequence[Any]) -> list[Any]:
    return [_adapted_time(value) if isinstance(value, datetime) else value for value in values]


@lru_cache(maxsize=8)
def _adapted_time(time: datetime) -> Any:
    """A move passes the same one several times."""
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(time)


def _is_plain(field: "models.Field[Any, Any]") -> bool:
    fills_itself = getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
    return type(field) in PLAIN_FIELDS and not fills_itself and not field.has_db_default()
