"""Keeps a change to a whole person apart from every other write. SQLite has one writer anyway.

A deletion or a ban reaches rows everywhere, in no order that others could agree on. So on
PostgreSQL it takes the whole table of games first. Locking one game already takes a share of that
table, so a move pays nothing; any other transaction takes its share with `writing`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model


@contextmanager
def writing() -> Iterator[None]:
    with transaction.atomic():
        lock_table(apps.get_model("games.Game"), "ROW SHARE")
        yield


@contextmanager
def writing_alone() -> Iterator[None]:
    """Never inside `writing`, or two of these could each wait for the other's share."""
    with transaction.atomic():
        lock_table(apps.get_model("games.Game"), "EXCLUSIVE")
        yield


def lock_table(model: type[Model], mode: str) -> None:
    """Until the transaction ends. Pages still read."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {model._meta.db_table} IN {mode} MODE")
