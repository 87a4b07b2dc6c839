"""SQL that is written once and run often. The ORM takes far longer to write it than to run it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connections, models

_M = TypeVar("_M", bound=models.Model)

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
