import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.site.support import Site, Visitor, dealt_game, query_file
from tests.support.servers import ROOT, wait_until
from tests.support.sockets import play_on

PASSWORD = "correct horse battery"
PREVIOUS_RELEASE = ("migrate", "admin", "0002")
LATEST = "SELECT count(*) FROM django_migrations WHERE app = 'admin' AND name LIKE '0003%'"
FROM_THE_FUTURE = "INSERT INTO django_migrations VALUES (NULL, 'games', '9999_later', '2099-01-01')"
A_CLASS = """
from games.accounts.models import User
from games.clubs.services.membership import create_club
from games.tables.services.hosting import play_now

club = create_club(User.objects.get(is_superuser=True), "Class 1B")
pupil = User.objects.create_guest(classroom=club, nickname="Ada")
club.memberships.create(user=pupil)
play_now(pupil)
"""
DELETE_THE_CLASS = """
from games.models import Club
from games.clubs.services.departures import delete_class
from games.tools.write_locks import writing_alone

with writing_alone():
    delete_class(Club.objects.get())
"""


@pytest.fixture(scope="module")
def _played(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("played")).migrated()
    site.does("createsuperuser", "--noinput", "--username=Zoë", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    with site.server() as server:
        people = [Visitor(server), Visitor(server)]
        done = people[0].open_table()
        people[1].act(done, "join")
        people[0].act(done, "start")
        running = dealt_game(*people)
        for code, moves in ((done, 10_000), (running, 7)):
            with people[0].socket(code) as one, people[1].socket(code) as other:
                play_on([one, other], moves)
        record = people[0].get(f"/t/{done}/record.json").body
        server.stop()
    return SimpleNamespace(site=site, people=people, done=done, running=running, record=record)


@pytest.fixture
def played(_played, site):
    """`site` gets an admin, a finished game, and one that is seven moves in."""
    shutil.copytree(_played.site.folder, site.folder, dirs_exist_ok=True)
    return _played


def sockets_at(server, played):
    for person in played.people:
        person.server = server
    return [person.socket(played.running) for person in played.people]


def log_size(site):
    return Path(f"{site.database}-wal").stat().st_size


def assert_plays_on(site, played):
    with site.server() as server:
        one, other = sockets_at(server, played)
        with one, other:
            assert one.version == 7
            play_on([one, other], 5)
        assert len(site.stored_moves(played.running)) == 12
        assert played.people[0].get(f"/t/{played.done}/record.json").body == played.record
        assert Visitor(server).post("/play/").status == 302


def test_a_backup_during_play_is_one_moment(site, played):
    with site.server() as server, ThreadPoolExecutor(1) as pool:
        one, other = sockets_at(server, played)
        with one, other:
            backing_up = pool.submit(site.does, "backup")
            while not backing_up.done() and one.status == "playing":
                play_on([one, other], 1)
    backup = Path(backing_up.result().removeprefix("Backed up to ").strip())
    assert list((site.folder / "backups").iterdir()) == [backup]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    counts = "version, (SELECT count(*) FROM games_move WHERE game_id = games_game.id)"
    ((version, moves),) = query_file(
        backup, f"SELECT {counts} FROM games_game WHERE code = ?", played.running
    )
    assert version == moves > 7


def test_a_restore_reaches_open_tables_and_can_be_undone(site, played, tmp_path):
    site.does("backup", tmp_path / "seven")
    with site.server() as server:
        one, other = sockets_at(server, played)
        with one, other:
            play_on([one, other], 4)
            other.read_until(lambda: other.version == 11)
            one.read_until(lambda: one.version == 11)
            Visitor(server).open_table()
            ((forgotten,),) = site.query("SELECT max(id) FROM accounts_user")
            assert "restart" not in site.does("restore", tmp_path / "seven")
            wait_until(lambda: log_size(site) < site.database.stat().st_size / 4)
            for socket in (one, other):
                socket.read_until(lambda s=socket: s.version == 7)
            play_on([one, other], 2)
        assert len(site.stored_moves(played.running)) == 9
        Visitor(server).open_table()
        assert site.query("SELECT max(id) FROM accounts_user") == [(forgotten + 1,)]
        site.does("restore", *site.folder.glob("backups/before-restore-*"))
        assert len(site.stored_moves(played.running)) == 11


def test_an_older_backup_moves_a_site_and_its_guests_to_another_computer(site, played, tmp_path):
    site.does(*PREVIOUS_RELEASE)
    site.does("backup", f"{tmp_path}/usb stick/")
    elsewhere = Site(tmp_path / "elsewhere")
    assert "restart" in elsewhere.does("restore", *tmp_path.glob("usb stick/*"))
    assert elsewhere.query(LATEST) == [(1,)]
    assert_plays_on(elsewhere, played)


def test_a_restore_that_a_running_site_could_not_follow_is_refused(site, played, tmp_path):
    site.does("backup", tmp_path / "backup")
    elsewhere = Site(tmp_path / "elsewhere").migrated()
    with elsewhere.server() as server:
        code = Visitor(server).open_table()
        assert "Stop the site" in elsewhere.refuses("restore", tmp_path / "backup")
        assert elsewhere.query("SELECT code FROM games_game") == [(code,)]

        elsewhere.does("backup", tmp_path / "own")
        ((page,),) = elsewhere.query("SELECT rootpage FROM sqlite_master WHERE name = 'auth_group'")
        wait_until(lambda: not log_size(elsewhere))
        with elsewhere.database.open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(b"rubbish")
        assert "Stop the site" in elsewhere.refuses("restore", tmp_path / "own")
    assert not list(elsewhere.folder.glob("damaged-*"))


def test_a_deleted_class_leaves_the_files_while_the_site_runs(site, played):
    def files():
        return b"".join(path.read_bytes() for path in site.folder.glob("trash.sqlite3*"))

    with site.server():
        site.does("shell", "-c", A_CLASS.replace("Ada", "Wilhelmina"))
        assert b"Wilhelmina" in files()
        site.does("shell", "-c", DELETE_THE_CLASS)
        wait_until(lambda: b"Wilhelmina" not in files())


def test_a_damaged_database_is_set_aside(site, played, tmp_path):
    site.does("backup", tmp_path / "good")
    site.database.write_bytes(b"rubbish" * 1000)
    assert "damaged" in site.refuses("backup")
    site.does("restore", tmp_path / "good")
    (kept,) = site.folder.glob("damaged-*.sqlite3")
    assert kept.read_bytes() == b"rubbish" * 1000
    assert len(site.stored_moves(played.running)) == 7


def test_a_bad_file_restores_nothing(site, played, tmp_path):
    site.does("backup", tmp_path / "newer")
    (tmp_path / "cut").write_bytes((tmp_path / "newer").read_bytes()[:100_000])
    query_file(tmp_path / "newer", FROM_THE_FUTURE)
    query_file(tmp_path / "foreign", "CREATE TABLE recipes (name)")
    whole = (tmp_path / "newer").read_bytes()
    for name, spot in (("in a keyword", b"CREATE TABLE"), ("in a name", b'"nickname"')):
        (tmp_path / name).write_bytes(whole.replace(spot, spot[:3] + b"\xff" + spot[4:]))
    before = site.database.read_bytes()
    for name, words in {
        "missing": "no file",
        "cut": "damaged",
        "in a keyword": "damaged",
        "in a name": "damaged",
        "foreign": "not a backup",
        "newer": "newer release",
        site.database: "own database",
    }.items():
        assert words in site.refuses("restore", tmp_path / name)
    assert site.database.read_bytes() == before
    assert not list(site.folder.glob(".unfinished-*"))


def test_a_backup_overwrites_nothing_and_leaves_no_half_file(site, played, tmp_path):
    assert "already exists" in site.refuses("backup", site.database)
    assert "no site" in Site(tmp_path / "new").refuses("backup")
    small_disk = ["sh", "-c", 'ulimit -f 128; exec "$@"', "sh", "env"]
    variables = [f"{name}={value}" for name, value in site.environment.items()]
    command = [*small_disk, *variables, sys.executable, "manage.py", "backup"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.stderr.startswith("Cannot write the backup")
    assert list((site.folder / "backups").iterdir()) == []


def test_an_upgrade_backs_up_first_or_does_not_happen(site, played):
    site.does(*PREVIOUS_RELEASE)
    (site.folder / "backups").write_text("in the way")
    assert "Cannot write the backup" in site.refuses("serve", "--port", 0)
    assert site.query(LATEST) == [(0,)]
    (site.folder / "backups").unlink()
    assert_plays_on(site, played)
    site.does("migrate")
    (backup,) = site.folder.glob("backups/*")
    assert (query_file(backup, LATEST), site.query(LATEST)) == ([(0,)], [(1,)])


def test_data_from_a_newer_release_is_not_served(site, played):
    site.query(FROM_THE_FUTURE)
    assert "newer release" in site.refuses("serve", "--port", 0)


def test_a_site_moves_to_postgresql(site, played, postgresql):
    moved = Site(site.folder, DATABASE_URL=postgresql.new_database())
    assert "Set DATABASE_URL" in site.refuses("move_to_postgresql")
    with site.server():
        assert "Stop the site" in moved.refuses("move_to_postgresql")
    with moved.server() as too_soon:
        assert "trash-site move_to_postgresql" in too_soon.output()
    assert "Copied" in moved.does("move_to_postgresql")
    everything = sorted(site.does("dumpdata", "--format=jsonl").splitlines())
    assert sorted(moved.does("dumpdata", "--format=jsonl").splitlines()) == everything
    assert any("games.result" in row for row in everything)
    assert "already holds" in moved.refuses("move_to_postgresql")
    assert_plays_on(moved, played)


def test_a_class_survives_a_backup_a_restore_and_the_move(site, played, postgresql, tmp_path):
    """People point at a club, and its memberships and tables point back at them."""
    site.does("shell", "-c", A_CLASS)
    pupils = "SELECT nickname FROM accounts_user WHERE classroom_id IS NOT NULL"
    site.does("backup", backup := tmp_path / "class.sqlite3")
    site.query("UPDATE accounts_user SET nickname = ''")
    site.does("restore", backup)
    assert site.query(pupils) == [("Ada",)]
    moved = Site(site.folder, DATABASE_URL=postgresql.migrated_database())
    moved.does("move_to_postgresql")
    assert moved.query(pupils) == [("Ada",)]


def test_a_row_that_postgresql_refuses_moves_nothing(site, played, postgresql):
    moved = Site(site.folder, DATABASE_URL=postgresql.migrated_database())
    site.query("UPDATE games_move SET text = 'longer than its column' WHERE number = 3")
    assert "games_move" in moved.refuses("move_to_postgresql")
    assert moved.query("SELECT count(*) FROM accounts_user") == [(0,)]


def newest_id_after(site, path):
    with site.server() as server:
        visitor = Visitor(server)
        visitor.post("/friends/")
        ((newest,),) = site.query("SELECT max(id) FROM accounts_user")
        visitor.post(path)
    return newest


@pytest.mark.parametrize("event", ["move", "restore", "restore over a lost database"])
def test_an_id_is_never_given_out_twice(site, played, tmp_path, request, event):
    site.does("backup", tmp_path / "backup")
    used = newest_id_after(site, "/accounts/delete/")
    assert not site.query("SELECT 1 FROM accounts_user WHERE id = ?", used)
    if event == "move":
        site = Site(
            site.folder, DATABASE_URL=request.getfixturevalue("postgresql").migrated_database()
        )
        site.does("move_to_postgresql")
    else:
        if "lost" in event:
            site.database.write_bytes(b"rubbish" * 1000)
        site.does("restore", tmp_path / "backup")
    assert newest_id_after(site, "/friends/") > used


def test_a_killed_backups_folder_goes_with_the_next_and_a_running_ones_stays(
    site, played, tmp_path
):
    folder = tmp_path / "backups"
    folder.mkdir()
    code = (
        "import pathlib, sys; from trash_site.database.scratch import scratch_file\n"
        "with scratch_file(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, folder], cwd=ROOT, **pipes) as running:
        running.stdout.readline()
        site.does("backup", folder)
        assert len(list(folder.glob(".unfinished-*"))) == 1
        running.kill()
    site.does("backup", folder)
    assert not list(folder.glob(".unfinished-*"))
