"""Gives a site what a release stored."""

import sqlite3
from contextlib import closing
from pathlib import Path

# The last migration of each of our apps in the second release.
SECOND_RELEASE = [("accounts", "0006"), ("games", "0015")]
DJANGOS_OWN = ("admin", "auth", "axes", "contenttypes", "sessions")
MIGRATE_TO = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

executor = MigrationExecutor(connection)
ours = [(app, executor.loader.get_migration_by_prefix(app, n).name) for app, n in {ours}]
executor.migrate(ours + [node for node in executor.loader.graph.leaf_nodes() if node[0] in {own}])
"""


def script_of(release):
    return Path(__file__).with_name(release).joinpath("site.sql").read_text("utf-8")


def store(site, release, changes=""):
    site.folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(site.database)) as database:
        database.executescript(script_of(release))
        database.executescript(changes)


def store_second_release_on_postgresql(site):
    import psycopg

    site.does("shell", "-c", MIGRATE_TO.format(ours=SECOND_RELEASE, own=DJANGOS_OWN))
    with (
        closing(sqlite3.connect(":memory:")) as source,
        psycopg.connect(site.environment["DATABASE_URL"], options="-c timezone=UTC") as target,
    ):
        source.executescript(script_of("release-2"))
        ours = "type = 'table' AND name NOT IN ('sqlite_sequence', 'django_migrations')"
        for (table,) in source.execute(f"SELECT name FROM sqlite_master WHERE {ours}").fetchall():
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        for table, last_id in source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq"):
            target.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last_id])
