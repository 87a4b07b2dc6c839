"""SQLite's WAL-reset bug needs a checkpoint that starts with nothing to copy. Ours never do."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from trash_site.config import stores
from trash_site.database import checkpoints, sqlite


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "TURN_SECONDS", 0)
    monkeypatch.setattr(checkpoints, "READERS_MILLISECONDS", 0)
    return tmp_path / "trash.sqlite3"


@pytest.fixture
def live(database):
    """Opened as the site's connections are."""
    with closing(sqlite3.connect(database, isolation_level=None)) as opened:
        opened.execute("PRAGMA secure_delete=OFF")  # SQLite's own default, which Debian changes
        opened.executescript(stores.sqlite(database)["OPTIONS"]["init_command"])
        opened.execute("CREATE TABLE people AS SELECT 'Ada' AS name UNION SELECT 'Wilhelmina'")
        yield opened


def log_size(database):
    return Path(f"{database}-wal").stat().st_size


def test_no_connection_makes_checkpoints_by_itself(database, live):
    with closing(sqlite.connect(database)) as commands:
        for each in (live, commands):
            assert each.execute("PRAGMA wal_autocheckpoint").fetchall() == [(0,)]


def test_a_checkpoint_leaves_a_deleted_name_in_no_file(database, live):
    assert checkpoints.checkpoint(database)
    live.execute("UPDATE people SET name = name || '!'")
    live.execute("DELETE FROM people WHERE name LIKE 'W%'")
    assert checkpoints.checkpoint(database)
    assert log_size(database) == 0
    live.close()  # first, since closing any other handle on the file would drop its locks
    assert b"Ada!" in database.read_bytes()
    assert b"Wilhelmina" not in database.read_bytes()


def test_each_one_has_a_page_of_its_own_to_copy(database, live):
    """A reader keeps the log from being emptied, so the page can be seen."""
    live.execute("BEGIN")
    live.execute("SELECT * FROM people")
    for _ in range(2):
        before = log_size(database)
        assert not checkpoints.checkpoint(database)
        assert log_size(database) > before
    live.execute("COMMIT")
    assert checkpoints.checkpoint(database)


def test_none_starts_out_of_turn_or_without_its_page(database, live):
    before = database.stat().st_size, log_size(database)
    with sqlite.lock(database, 0):
        assert not checkpoints.checkpoint(database)
    live.execute("BEGIN IMMEDIATE")
    assert not checkpoints.checkpoint(database)
    assert (database.stat().st_size, log_size(database)) == before
