"""Writes of many rows. Django's bulk methods spend longer building SQL than running it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import DateField, Model

BATCH = 5000


def insert(model: type[Model], rows: Iterable[Mapping[str, Any]], *, with_ids: bool) -> None:
    """Each row has a value for every field, by attribute name, as `vars` of an instance has."""
    database = connection.ops
    fields = [f for f in model._meta.fields if with_ids or not f.primary_key]
    names = [field.attname for field in fields]
    dates = [(at, field) for at, field in enumerate(fields) if isinstance(field, DateField)]
    adapted: dict[date | None, Any] = {}

    def values(row: Mapping[str, Any]) -> list[Any]:
        cells = [row[name] for name in names]
        for at, field in dates:
            if cells[at] not in adapted:
                adapted[cells[at]] = field.get_db_prep_save(cells[at], connection)
            cells[at] = adapted[cells[at]]
        return cells

    columns = ", ".join(database.quote_name(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    table = database.quote_name(model._meta.db_table)
    run(f"INSERT INTO {table} ({columns}) VALUES ({marks})", map(values, rows))


def update(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row has a plain number or None for each of `fields`, and then its id."""
    quote = connection.ops.quote_name
    table = quote(model._meta.db_table)
    if connection.vendor != "postgresql":
        columns = ", ".join(f"{quote(field)} = %s" for field in fields)
        run(f"UPDATE {table} SET {columns} WHERE id = %s", rows)
        return
    # There a statement for each row takes several times as long, and the caller holds a lock.
    columns = ", ".join(
        f"{quote(field)} = (cells ->> {at})::float8" for at, field in enumerate(fields)
    )
    sql = (
        f"UPDATE {table} SET {columns} FROM jsonb_array_elements(%s::jsonb) AS cells "
        "WHERE id = (cells ->> -1)::bigint"
    )
    remaining = iter(rows)
    run(sql, ([json.dumps(batch)] for batch in iter(lambda: list(islice(remaining, BATCH)), [])))


def run(sql: str, rows: Iterable[Sequence[Any]]) -> None:
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, BATCH)):
            cursor.executemany(sql, batch)
