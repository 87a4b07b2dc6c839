"""Test databases that are quick to make and to empty."""

from pathlib import Path
from unittest import mock

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase

from .migrated import copy_migrated

# Only `migrate` writes these.
LASTING_TABLES = {"auth_permission", "django_content_type"}


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """pytest-django asks this just before it makes the database."""
    if connection.vendor == "sqlite":
        copy_migrated(Path(connection.settings_dict["TEST"]["NAME"]))
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session", autouse=True)
def _quick_flush():
    """Django's own makes every permission again after each test, and on PostgreSQL every file."""
    with mock.patch.object(TransactionTestCase, "_fixture_teardown", _empty):
        yield


def _empty(_test_case):
    from games.services.people.staff import prepare_moderators

    tables = set(connection.introspection.django_table_names(only_existing=True)) - LASTING_TABLES
    with transaction.atomic(), connection.cursor() as cursor:
        for table in sorted(tables):
            cursor.execute(f'DELETE FROM "{table}"')
        prepare_moderators(connection.alias)
