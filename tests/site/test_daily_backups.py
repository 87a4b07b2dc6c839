import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

from tests.site.support import query_file
from trash_site.database import backups, daily_backups, scratch, sqlite
from trash_site.errors import SetupError

DAY = date(2030, 1, 10)
NAMES = "SELECT name FROM accounts_user"


@pytest.fixture
def database(tmp_path, settings):
    settings.DATA_DIR, settings.TRASH_BACKUPS_KEPT = tmp_path, 3
    path = tmp_path / "trash.sqlite3"
    query_file(path, "PRAGMA journal_mode=WAL")
    query_file(path, "CREATE TABLE accounts_user (id INTEGER PRIMARY KEY AUTOINCREMENT, name)")
    query_file(path, "INSERT INTO accounts_user (name) VALUES ('Ada')")
    return path


def back_up(database, days=0):
    return daily_backups.back_up_if_due(database, DAY + timedelta(days))


def files():
    return sorted(path.stem for path in backups.usual_folder().iterdir())


def test_each_day_gets_one_and_only_the_newest_daily_ones_stay(database):
    backups.back_up(database, backups.usual_folder() / "before-upgrade-20200101-000000.sqlite3")
    made = [bool(back_up(database, days)) for days in (0, 0, 1, 2, 2, 9)]
    assert made == [True, False, True, True, False, True]
    kept = ["daily-2030-01-11", "daily-2030-01-12", "daily-2030-01-19"]
    assert files() == ["before-upgrade-20200101-000000", *kept]


def test_a_clock_that_ran_ahead_does_not_cost_todays(database):
    for days in (400, 401, 402):
        back_up(database, days)
    assert back_up(database).exists()
    assert len(files()) == 3


def copies_of(database, day):
    names = [f"backups/daily-{day}.sqlite3", f"damaged-{day:%Y%m%d}-120000.sqlite3-wal"]
    names += [f"backups/daily-{day}.dump", f"backups/before-upgrade-{day:%Y%m%d}-120000.dump"]
    for label in ("backups/before-upgrade", "backups/before-restore", "damaged"):
        names += [f"{label}-{day:%Y%m%d}-120000{ending}.sqlite3" for ending in ("", "-2")]
    return touched(database, names)


def touched(database, names):
    backups.usual_folder().mkdir(exist_ok=True)
    paths = {database.parent / name for name in names}
    for path in paths:
        path.touch()
    return paths


def left(paths):
    return set(filter(Path.exists, paths))


@pytest.mark.parametrize("site", ["in use", "emptied", "with no daily backups"])
def test_every_automatic_copy_expires_and_no_other_file(database, settings, site):
    if site == "emptied":
        query_file(database, "DELETE FROM accounts_user")
    if site == "with no daily backups":
        settings.TRASH_BACKUPS_KEPT = 0
    old, recent = (copies_of(database, DAY - timedelta(days)) for days in (30, 29))
    names = ["trash-20200101-120000", "daily-2020-01-01 keep", "before-restore-20201345"]
    owners = touched(database, [f"backups/{name}.sqlite3" for name in names])
    daily_backups.tidy(database, DAY)
    assert left(old | recent | owners) == recent | owners


def test_a_new_site_may_stand_where_one_was_lost_and_leaves_its_copies_alone(database):
    old = copies_of(database, DAY - timedelta(400))
    for table in ("accounts_user", "sqlite_sequence"):
        query_file(database, f"DELETE FROM {table}")
    assert not daily_backups.tidy(database, DAY)
    assert left(old) == old


def test_nothing_expires_while_the_database_is_damaged(database):
    old = copies_of(database, DAY - timedelta(400))
    query_file(database, "CREATE TABLE last AS SELECT 1")
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(backups.Damaged):
        daily_backups.tidy(database, DAY)
    assert left(old) == old


def test_what_a_killed_restore_or_backup_left_is_cleared(database):
    back_up(database)
    killed = {
        folder / f"{scratch.SCRATCH_PREFIX}x"
        for folder in (database.parent, backups.usual_folder())
    }
    for folder in killed:
        folder.mkdir()
        shutil.copy(database, folder / scratch.SCRATCH_COPY)
    with scratch.scratch_file(database.parent) as under_way:
        daily_backups.tidy(database, DAY)
        assert left({*killed, under_way}) == {under_way}


def test_a_deleted_name_is_in_no_later_backup_and_not_in_the_rewritten_file(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as earlier_release:
        earlier_release.execute("PRAGMA secure_delete=OFF")
        names = [[f"Pupil {number:<{number * 9}}"] for number in range(30)]
        earlier_release.executemany("INSERT INTO accounts_user (name) VALUES (?)", names)
        earlier_release.execute("DELETE FROM accounts_user WHERE name != 'Ada'")
    assert b"Pupil" in database.read_bytes()
    assert b"Pupil" not in back_up(database).read_bytes()
    daily_backups.rewrite(database)
    assert b"Pupil" not in database.read_bytes()
    assert query_file(database, NAMES) == [("Ada",)]


def test_processes_that_try_together_make_one(database):
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(back_up, [database] * 4))
    assert made.count(None) == 3
    assert files() == ["daily-2030-01-10"]


def test_it_needs_no_turn_among_the_writers(database):
    with closing(sqlite3.connect(database)) as move:
        move.execute("INSERT INTO accounts_user (name) VALUES ('not yet stored')")
        assert query_file(back_up(database), NAMES) == [("Ada",)]


def test_a_full_disk_or_a_damaged_database_costs_no_older_backup(database, monkeypatch):
    for days in range(3):
        back_up(database, days)
    before = files()
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
        with pytest.raises(SetupError, match="Make 50 MB of room"):
            back_up(database, 3)
    query_file(database, "CREATE TABLE last AS SELECT 1")
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(backups.Damaged):
        back_up(database, 3)
    assert files() == before


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\share\a b.db"), "file:////nas/share/a%20b.db"),
        (PureWindowsPath(r"C:\Zoë\a.db"), "file:///C:/Zo%C3%AB/a.db"),
        (PurePosixPath("/srv/50%?#.db"), "file:///srv/50%25%3F%23.db"),
    ],
)
def test_sqlite_is_given_a_path_and_never_a_host(path, uri):
    assert sqlite.file_uri(path) == uri
