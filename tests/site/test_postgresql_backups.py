"""What is particular to pg_dump. tests/owner/ has the pages, on both databases."""

import signal
import subprocess

import pytest

from tests.site.support import Site, Visitor
from tests.stored.support import store_second_release_on_postgresql
from tests.support.servers import wait_until
from tests.support.services import PgBouncer, program

APPLIED = "SELECT count(*) FROM django_migrations"
MOVES = "SELECT game_id, number, text FROM games_move ORDER BY 1, 2"
KILLED_HALF_WAY = """
import os
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder

record = MigrationRecorder.record_applied
def stop(recorder, app, name):
    record(recorder, app, name)
    if name.startswith("0025"):
        os.kill(os.getpid(), 9)
MigrationRecorder.record_applied = stop
call_command("migrate")
"""
KILLED_BEFORE_THE_SECRET = """
import os
from django.core.management import call_command
from trash_site.config import data_folder

data_folder.store_secret = lambda *args, **options: os.kill(os.getpid(), 9)
call_command("restore", {file!r}, interactive=False)
"""


@pytest.fixture
def site(tmp_path, postgresql):
    return Site(tmp_path, DATABASE_URL=postgresql.migrated_database(), TRASH_BACKUPS_KEPT="7")


def test_an_upgrade_is_backed_up_and_all_or_nothing_and_its_backup_opens(tmp_path, postgresql):
    site = Site(tmp_path, DATABASE_URL=postgresql.new_database(), TRASH_BACKUPS_KEPT="7")
    store_second_release_on_postgresql(site)
    applied, moves = site.query(APPLIED), site.query(MOVES)
    (tmp_path / "backups").write_text("in the way")
    assert "TRASH_BACKUPS_KEPT=0" in site.refuses("migrate")
    (tmp_path / "backups").unlink()
    assert site.run("shell", "-c", KILLED_HALF_WAY).returncode == -signal.SIGKILL
    assert site.query(APPLIED) == applied
    (backup,) = tmp_path.glob("backups/before-upgrade-*.dump")

    by_hand = Site(tmp_path, DATABASE_URL=postgresql.new_database())
    url = by_hand.environment["DATABASE_URL"]
    subprocess.run([program("pg_restore"), f"--dbname={url}", backup], check=True)
    assert (by_hand.query(APPLIED), by_hand.query(MOVES)) == (applied, moves)
    assert by_hand.query("SELECT secret FROM trash_backup") == [
        ((tmp_path / "secret").read_text(),)
    ]

    site.does("migrate")
    upgraded = site.query(APPLIED)
    site.query("DELETE FROM games_move RETURNING 1")
    site.does("restore", backup)
    assert (site.query(APPLIED), site.query(MOVES)) == (upgraded, moves)
    assert upgraded > applied
    assert moves


def test_a_site_backs_itself_up_and_leaves_other_tables_alone(site):
    site.does("createsuperuser", "--noinput", "--username=Ada")
    create = "CREATE TABLE recipes AS SELECT 'soup' AS name"
    subprocess.run([program("psql"), "-c", create, site.environment["DATABASE_URL"]], check=True)
    with site.server():
        (daily,) = wait_until(lambda: list(site.folder.glob("backups/daily-*.dump")))
    site.query("UPDATE recipes SET name = 'stew' RETURNING 1")
    site.does("restore", daily)
    assert site.query("SELECT name FROM recipes") == [("stew",)]
    assert site.query("SELECT username FROM accounts_user") == [("Ada",)]
    assert not site.query("SELECT 1 FROM pg_tables WHERE tablename LIKE ?", "trash%")


def test_pg_dump_never_goes_through_a_pooler(site, postgresql):
    direct = site.environment["DATABASE_URL"]
    with PgBouncer(postgresql) as pooler:
        pooled = Site(site.folder, DATABASE_URL=pooler.url(direct.rpartition("/")[2]))
        assert "TRASH_BACKUP_DATABASE_URL" in pooled.refuses("backup")
        pooled.does("migrate", "admin", "0002")
        assert "with no backup" in pooled.run("migrate", TRASH_BACKUPS_KEPT="7").stderr
        pooled.does("backup", site.folder / "one", TRASH_BACKUP_DATABASE_URL=direct)
        pooled.does("restore", site.folder / "one", TRASH_BACKUP_DATABASE_URL=direct)
        with pooled.server() as server:
            Visitor(server).open_table()


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_restore_that_is_killed_before_its_secret_is_stored_gets_it_at_the_next_start(
    site, tmp_path, kind
):
    old = Site(tmp_path / "old").migrated()
    with old.server() as server:
        code = (guest := Visitor(server)).open_table()
    old.does("backup", file := tmp_path / "file")
    new = site if kind == "postgresql" else Site(tmp_path / "new").migrated()
    new.does("check")
    killed = new.run("shell", "-c", KILLED_BEFORE_THE_SECRET.format(file=str(file)))
    assert killed.returncode == -signal.SIGKILL
    with new.server() as guest.server:
        assert code in guest.get("/").text
