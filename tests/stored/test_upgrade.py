"""An upgrade changes no result, gives out no id again, and leaves boards equal to a rebuild."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.site.support import Site

RESULTS = "SELECT * FROM games_result ORDER BY id"
STANDINGS = (
    "SELECT user_id, opponents, edition, games, wins, week, week_wins, month, month_wins, rating, "
    "rated_games, rated_wins FROM games_standing ORDER BY 1, 2, 3"
)
# As the first release stored them: a rated game given up at the deal, on a Monday by UTC alone.
WALKOVER = """
    UPDATE games_result SET finished_at = '2026-06-01 05:00:00';
    UPDATE games_standing SET week = '2026-06-01', month = '2026-06-01' WHERE week IS NOT NULL;
    UPDATE games_result SET cut_short = 1 WHERE is_rated;
    UPDATE games_standing SET games = games - 1, wins = wins - 1, rated_wins = 0,
        week_wins = week_wins - 1, month_wins = month_wins - 1 WHERE rated_wins;
    UPDATE sqlite_sequence SET seq = 500;
"""


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Honolulu"])
def test_the_first_releases_figures_come_through(tmp_path, zone):
    site = Site(tmp_path, TRASH_TIME_ZONE=zone)
    with closing(sqlite3.connect(site.database)) as database:
        database.executescript(
            Path(__file__).with_name("release-1").joinpath("site.sql").read_text("utf-8")
        )
        database.executescript(WALKOVER)
    results, counters = site.query(RESULTS), site.query("SELECT name FROM sqlite_sequence")
    site.does("migrate")
    assert site.query(RESULTS) == results
    assert set(site.query("SELECT name FROM sqlite_sequence WHERE seq >= 500")) >= set(counters)
    upgraded = site.query(STANDINGS)
    site.does("rebuild_boards")
    assert site.query(STANDINGS) == upgraded
