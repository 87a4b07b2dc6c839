"""An upgrade changes no result, gives out no id again, and leaves boards equal to a rebuild."""

import signal
import sqlite3
from contextlib import closing, nullcontext

import pytest

from tests.site.support import Site
from tests.stored.support import store
from tests.support.services import PostgreSQL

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
# An earlier release deleted the newest user, and left their name in a free page.
NEWEST = "(SELECT seq FROM sqlite_sequence WHERE name = 'accounts_user')"
NEWEST_IS_DELETED = f"""
    UPDATE sqlite_sequence SET seq = 500 WHERE name = 'accounts_user';
    UPDATE games_result SET user_id = NULL, player = {NEWEST} WHERE player = 1;
    PRAGMA secure_delete = OFF;
    CREATE TABLE gone AS SELECT hex(zeroblob(400000)) || 'Wilhelmina' || hex(zeroblob(400000));
    DROP TABLE gone;
"""
# An earlier upgrade was killed, and user 16 was given the id of someone who had been deleted.
ID_CAME_ROUND = """
    UPDATE games_result SET user_id = NULL, player = 16 WHERE id = 1;
    UPDATE games_result SET user_id = NULL, player = 17 WHERE id = 2;
    DELETE FROM games_formermember;
    INSERT INTO games_formermember (club_id, player, left_at)
        SELECT min(id), column1, '2001-01-01 00:00:00' FROM games_club, (VALUES (15), (16), (17))
        GROUP BY column1;
    INSERT INTO django_admin_log
        (action_time, object_id, object_repr, change_message, action_flag, content_type_id, user_id)
        SELECT '2001-01-01 00:00:00', column1, column2, 'Banned.', 2, id, 15
        FROM django_content_type, (VALUES (15, 'Here'), (16, 'Former player'), (17, 'Gone'))
        WHERE model = 'user' ORDER BY column1;
"""
STOPPED_HALF_WAY = """
import os
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder

record = MigrationRecorder.record_applied
def stop(recorder, app, name):
    record(recorder, app, name)
    if name == "0009_clubs":
        {how}
MigrationRecorder.record_applied = stop
call_command("migrate")
"""


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return sorted(line for line in database.iterdump() if "trash_backup" not in line)


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Honolulu"])
def test_the_first_releases_figures_come_through(tmp_path, zone):
    site = Site(tmp_path, TRASH_TIME_ZONE=zone)
    store(site, "release-1", WALKOVER)
    results, counters = site.query(RESULTS), site.query("SELECT name FROM sqlite_sequence")
    site.does("migrate")
    assert [row[: len(results[0])] for row in site.query(RESULTS)] == results
    assert set(site.query("SELECT name FROM sqlite_sequence WHERE seq >= 500")) >= set(counters)
    upgraded = site.query(STANDINGS)
    site.does("rebuild_boards")
    assert site.query(STANDINGS) == upgraded


RUNGS_AND_AN_OPEN_ONE = """
    INSERT INTO games_rungwin VALUES (2, 3, '2026-12-31 10:00:00', 6);
    UPDATE games_game SET rung = 4, kind = 'ladder' WHERE id = 6;
"""
LEDGER_IS_AS_IF_PLAYED_TODAY = """
from games.models import Game
from games.results.services.ledger import results_of
from games.rules.highlights import Highlights
from games.tables.queries.table import seats_of
for game in Game.objects.filter(status="finished"):
    for new in results_of(game, seats_of(game), game.read_state().view):
        old = game.results.get(player=new.player)
        assert all(getattr(old, name) == getattr(new, name) for name in Highlights._fields)
"""


def test_rungs_become_steps_and_earlier_games_count_for_stickers(tmp_path):
    site = Site(tmp_path)
    store(site, "release-2", RUNGS_AND_AN_OPEN_ONE)
    site.does("migrate")
    assert site.query("SELECT id, step FROM games_game WHERE step") == [(6, 40), (7, 10)]
    steps = "SELECT user_id, step, stars, game_id FROM games_stepresult ORDER BY step"
    assert site.query(steps) == [(6, 10, 7, 7), (6, 30, 3, None)]
    assert site.query("SELECT count(*) FROM games_result WHERE chain_began AND feats")[0][0] > 5
    site.does("shell", "-c", LEDGER_IS_AS_IF_PLAYED_TODAY)
    shown = site.query("SELECT key FROM games_shownsticker WHERE user_id = 6 ORDER BY key")
    assert shown == [("circuits",), ("jigsaw",), ("waves",)]
    totals = "SELECT user_id, board, stars, is_listed FROM games_startotal ORDER BY board"
    assert site.query(totals) == [(6, "puzzles", 3, 0), (6, "trail", 5, 0)]
    site.does("rebuild_boards")
    assert site.query(totals) == [(6, "puzzles", 3, 0), (6, "trail", 5, 0)]


def test_an_upgrade_that_is_killed_or_fails_changes_nothing(tmp_path):
    site = Site(tmp_path)
    store(site, "release-1", NEWEST_IS_DELETED)
    before = dump(site.database)
    assert b"Wilhelmina" in site.database.read_bytes()
    for how, code in [("os.kill(os.getpid(), 9)", -signal.SIGKILL), ("raise ValueError", 1)]:
        assert site.run("shell", "-c", STOPPED_HALF_WAY.format(how=how)).returncode == code
        assert dump(site.database) == before
        assert len(list(tmp_path.glob("backups/*"))) == 1
    site.does("migrate")
    assert [dump(copy) for copy in tmp_path.glob("backups/*")] == [before, before]
    assert site.query(f"SELECT {NEWEST}") == [(500,)]
    assert set(site.query("SELECT player FROM games_result WHERE user_id IS NULL")) == {(-500,)}
    files = [site.database, *tmp_path.glob("backups/*")]
    assert not [path for path in files if b"Wilhelmina" in path.read_bytes()]


@pytest.mark.parametrize("how", ["migrate", "restore", "move_to_postgresql"])
def test_people_who_were_deleted_earlier_lose_their_ids(tmp_path, how):
    old, site = Site(tmp_path / "old"), Site(tmp_path / "new")
    store(old, "release-2", ID_CAME_ROUND)
    with PostgreSQL() if how == "move_to_postgresql" else nullcontext() as postgresql:
        if postgresql:
            site = Site(site.folder, DATABASE_URL=postgresql.migrated_database())
        if how == "migrate":
            (site := old).does(how)
        else:
            site.does(how, old.database)
        ownerless = "SELECT player FROM games_result WHERE player != coalesce(user_id, 0)"
        assert sorted(site.query(ownerless)) == [(-17,), (-16,)]
        assert sorted(site.query("SELECT player FROM games_formermember")) == [
            (-17,),
            (-16,),
            (15,),
        ]
        logged = site.query("SELECT object_id, object_repr FROM django_admin_log ORDER BY id")
        assert logged[-3:] == [("15", "Here"), (None, "Former player"), (None, "Former player")]
