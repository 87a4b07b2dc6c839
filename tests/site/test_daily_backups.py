import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

from tests.site.support import query_file
from trash_site.database import backups, daily_backups
from trash_site.errors import SetupError

DAY = date(2030, 1, 10)
NAMES = "SELECT name FROM accounts_user"


@pytest.fixture
def database(tmp_path, settings):
    settings.DATA_DIR, settings.TRASH_BACKUPS_KEPT = tmp_path, 3
    path = tmp_path / "trash.sqlite3"
    query_file(path, "PRAGMA journal_mode=WAL")
    query_file(path, "CREATE TABLE accounts_user AS SELECT 'Ada' AS name")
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


def test_an_empty_site_pushes_no_backup_out(database):
    query_file(database, "DELETE FROM accounts_user")
    assert back_up(database) is None


def test_processes_that_try_together_make_one(database):
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(back_up, [database] * 4))
    assert made.count(None) == 3
    assert files() == ["daily-2030-01-10"]


def test_it_needs_no_turn_among_the_writers(database):
    with closing(sqlite3.connect(database)) as move:
        move.execute("INSERT INTO accounts_user VALUES ('not yet stored')")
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
    assert backups.file_uri(path) == uri
