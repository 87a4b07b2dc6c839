"""Copies a whole SQLite site into PostgreSQL."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, connections, models
from tqdm import tqdm

from trash_site.database import sqlite
from trash_site.errors import SetupError


def copy_site(source: Path) -> int:
    """In the caller's transaction, over all that is there, with every id kept. Counts the rows."""
    tables = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    # Even a new database has permissions and groups of its own, under other ids.
    names = [model._meta.db_table for model in tables]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
    with sqlite.attached(source) as alias:
        counts = {model: model._base_manager.using(alias).count() for model in tables}
        with tqdm(total=sum(counts.values()), unit=" rows", disable=None, delay=1) as progress:
            try:
                for model in tables:
                    _copy_table(model, alias, progress)
                connection.check_constraints()
            except (DataError, IntegrityError) as error:
                raise SetupError(
                    f"PostgreSQL refused a row: {' '.join(str(error).split())}. "
                    "Nothing was moved; correct that row and try again."
                ) from None
    for model, count in counts.items():
        if model._base_manager.count() != count:
            raise SetupError(f"Rows of {model._meta.db_table} went missing. Nothing was moved.")
    with closing(sqlite.connect(source)) as old:
        raise_last_ids(sqlite.last_ids(old))
    return sum(counts.values())


def last_ids() -> dict[str, int]:
    """As `sqlite.last_ids` gives them."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema()"
        )
        values = dict(cursor.fetchall())
    sequences = connection.introspection.sequence_list()
    return {each["table"]: values.get(each["name"]) or 0 for each in sequences}


def raise_last_ids(least: Mapping[str, int]) -> None:
    """It never lowers one, since a rollback would not put it back."""
    with connection.cursor() as cursor:
        for table, last_id in last_ids().items():
            if least.get(table, 0) > last_id:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, least[table]]
                )


def _copy_table(model: type[models.Model], alias: str, progress: "tqdm[Any]") -> None:
    """By COPY, which is quick and, unlike saving models, leaves automatic dates alone."""
    target = connections["default"]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quoted = target.ops.quote_name
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    rows = model._base_manager.using(alias).order_by().values_list(*(f.attname for f in fields))
    with (
        target.cursor() as cursor,
        target.wrap_database_errors,
        cursor.copy(f"COPY {quoted(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows.iterator():
            pairs = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, target) for field, value in pairs])
            progress.update()
