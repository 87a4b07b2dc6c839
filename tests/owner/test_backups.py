"""The owner's backups, through the pages of real servers on both databases."""

import re
import shutil
import socket
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.owner.support import (
    PAGE,
    PASSWORD,
    back_up,
    confirm,
    said,
    save,
    set_up,
    set_up_link,
    upload,
    wait_for_restart,
)
from tests.site.support import Site, Visitor, dealt_game
from tests.support.servers import wait_until
from tests.support.sockets import play_on
from trash_site.database import backups, daily_backups, second_folder
from trash_site.errors import SetupError

FROM_THE_FUTURE = "INSERT INTO django_migrations VALUES (9999, 'games', '9999_later', '2099-01-01')"
STORED = ("SELECT id FROM accounts_user", "SELECT code, revision FROM games_game")


@pytest.fixture
def site_on(request, tmp_path):
    def make(kind, **environment):
        folder = tmp_path / f"site-{len(list(tmp_path.glob('site-*')))}"
        folder.mkdir()
        if kind == "sqlite":
            return Site(folder, **environment).migrated()
        url = request.getfixturevalue("postgresql").migrated_database()
        return Site(folder, DATABASE_URL=url, **environment)

    return make


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_backup_is_restored_under_open_tables_and_can_be_undone(site_on, kind):
    site = site_on(kind)
    with site.server() as server:
        owner = set_up(server, audience="public")
        friend = Visitor(server)
        code = dealt_game(owner, friend)
        with owner.socket(code) as one, friend.socket(code) as other:
            play_on([one, other], 7)
            name = back_up(owner)
            play_on([one, other], 4)
            other.read_until(lambda: other.version == 11)
            Visitor(server).open_table()
            ((forgotten,),) = site.query("SELECT max(id) FROM accounts_user")
            save(owner, is_by_invitation="on")
            for action in ("back-up", *(f"backups/{name}/{to}" for to in ("download", "restore"))):
                wrong = confirm(owner, action, current_password="not it at all")
                assert "not your password" in said(wrong)
            assert len(site.stored_moves(code)) == 11
            assert confirm(owner, f"backups/{name}/restore").status == 302
            other.read_until(lambda: other.version == 7)
        page = owner.get(PAGE)
        assert "The site is back as it was" in said(page)
        assert Visitor(server).get("/leaderboard/").status == 403
        Visitor(server).act(owner.open_table(), "join")
        assert site.query("SELECT max(id) FROM accounts_user") == [(forgotten + 1,)]
        undo = re.search(r"backups/before-restore-[^/]+/restore", page.text)[0]
        assert confirm(owner, undo).status == 302
        assert len(site.stored_moves(code)) == 11
        assert confirm(owner, f"backups/{name}/delete").status == 302
        assert name not in owner.get(PAGE).text
    assert "Traceback" not in server.output()


@pytest.mark.parametrize(("old", "new"), [("postgresql", "postgresql"), ("sqlite", "postgresql")])
def test_a_new_site_starts_from_a_download_once_bad_files_have_changed_nothing(site_on, old, new):
    old_site, new_site = site_on(old), site_on(new)
    with old_site.server(TRASH_INVITATION_ONLY="1", TRASH_TIME_ZONE="Asia/Tokyo") as server:
        owner, guest = set_up(server, audience="public"), Visitor(server)
        code = dealt_game(owner, guest)
        with owner.socket(code) as one, guest.socket(code) as other:
            play_on([one, other], 7)
        file = confirm(owner, f"backups/{back_up(owner)}/download").body
        old_site.query(f"{FROM_THE_FUTURE} RETURNING id")
        newer = confirm(owner, f"backups/{back_up(owner)}/download").body
    with new_site.server() as server:
        link, visitor = set_up_link(server), Visitor(server)
        visitor.open_table()
        before = [new_site.query(each) for each in STORED]
        for content, words in [
            (b"Dear diary", "not a Trash backup"),
            (file[: len(file) * 2 // 3], "damaged or cut short"),
            (file[:-1], "damaged or cut short"),
            (newer, "newer release"),
        ]:
            reply = upload(visitor, link, content)
            assert (reply.status, words in said(reply)) == (422, True), said(reply)
        assert [new_site.query(each) for each in STORED] == before
        assert not list(new_site.folder.glob("backups/*"))
        assert "Your site is back" in said(upload(visitor, link, file))
        wait_for_restart(server)
        assert Visitor(server).get(link).status == 404
        owner.server = guest.server = server
        with owner.socket(code) as one, guest.socket(code) as other:
            assert one.version == 7
            play_on([one, other], 3)
        assert 'Tokyo" selected' in owner.get(PAGE).text
        assert Visitor(server).get("/leaderboard/").status == 403
    assert "Traceback" not in server.output()


def test_a_backup_that_would_lose_someone_is_refused(site_on, tmp_path):
    old_site = site_on(
        "sqlite", TRASH_SECRET_KEY="a secret that was given, and is in no backup 0123456789"
    )
    with old_site.server() as server:
        Visitor(server).open_table()
        old_site.does("backup", before_set_up := old_site.folder / "backups" / "early.sqlite3")
        owner = set_up(server)
        assert "no admin in it" in said(confirm(owner, "backups/early.sqlite3/restore"))
        assert owner.get(f"{PAGE}backups/..%2Fsecret/download/").status == 404
    with site_on("sqlite").server() as server:
        reply = upload(Visitor(server), set_up_link(server), before_set_up.read_bytes())
        assert "Set TRASH_SECRET_KEY here" in said(reply)
        reply = upload(Visitor(server), set_up_link(server), b"PGDMP")
        assert "from a site on PostgreSQL" in said(reply)


def test_a_backup_with_no_owner_leads_on_to_the_questions(site_on, tmp_path):
    site_on("sqlite").does("backup", tmp_path / "ownerless")
    with site_on("sqlite").server() as server:
        reply = upload(Visitor(server), set_up_link(server), (tmp_path / "ownerless").read_bytes())
        wait_for_restart(server)
        assert f'href="{set_up_link(server)}"' in reply.text
        assert Visitor(server).get("/leaderboard/").status == 403
        set_up(server, audience="public")
        assert Visitor(server).get("/leaderboard/").status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak of memory from /proc")
def test_only_the_links_holder_may_send_much_and_no_file_is_held_in_memory(site):
    def reply_to(path, length):
        with socket.create_connection(("127.0.0.1", server.port), 30) as raw:
            raw.sendall(
                f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n".encode()
            )
            return raw.makefile("rb").read().decode()

    def peak():
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024

    with site.server() as server:
        link = set_up_link(server)
        assert "no longer works" in reply_to(f"{link[:-2]}/backup/", 300_000)
        assert "over 200 MB" in reply_to(f"{link}backup/", 201_000_000)
        owner = Visitor(server)
        upload(owner, link, b"warms the pages up")
        before, large = peak(), bytes(80_000_000)
        assert "not a Trash backup" in said(upload(owner, link, large))
        owner.post(link, {"username": "Petra", "password": PASSWORD})
        (site.folder / "backups").mkdir(exist_ok=True)
        (site.folder / "backups" / "large.sqlite3").write_bytes(large)
        assert confirm(owner, "backups/large.sqlite3/download").body == large
        assert peak() - before < len(large) / 2


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_daily_backups_reach_a_second_folder_and_the_owner_hears_when_they_stop(
    site_on, kind, tmp_path
):
    site, usb = site_on(kind, TRASH_BACKUPS_KEPT="7"), tmp_path / "usb disk"
    with site.server() as server:
        owner = set_up(server)
        for folder, words in [
            (usb, "no such folder"),
            ("usb", "whole path"),
            (site.folder, "own data folder"),
        ]:
            assert words in said(confirm(owner, "second-folder", folder=folder))
        usb.mkdir()
        save(owner, name="Late")
        assert confirm(owner, "second-folder", folder=f' "{usb}/" ').status == 302
        (copy,) = usb.glob("*/daily-*")
        page = said(owner.get(PAGE))
        assert f"Last copied to {usb}" in page
        assert "helps only if synced" in page
        (trial := site_on(kind)).does("restore", copy)
        assert trial.query("SELECT name, backup_folder FROM games_sitesettings") == [("Late", "")]
        shutil.rmtree(copy.parent)  # as an unplugged disk leaves its mount point
        wait_until(lambda: "backups need your attention" in owner.get("/").text)
        assert "Plug its disk in" in said(owner.get(PAGE))
        assert list(usb.iterdir()) == []


def test_the_second_folder_keeps_as_many_as_the_first_and_nobody_elses(tmp_path, settings):
    settings.DATA_DIR, settings.TRASH_BACKUPS_KEPT = tmp_path / "data", 2
    backups.usual_folder().mkdir(parents=True)
    (own := tmp_path / "daily-2001-01-01.sqlite3").touch()
    with pytest.raises(SetupError, match="is not there"):
        second_folder.copy_if_due(str(tmp_path), date(2030, 1, 1))
    second_folder.prepare(tmp_path)

    def copies_after(day):
        daily_backups.path_for(backups.own_file(), day).write_text("a backup")
        assert [second_folder.copy_if_due(str(tmp_path), day) for _ in "12"] == [True, False]
        return sorted(path.stem[-2:] for path in second_folder.ours_in(tmp_path).iterdir())

    days = [date(2030, 1, 1) + timedelta(after) for after in (0, 1, 2, 45)]
    assert list(map(copies_after, days)) == [["01"], ["01", "02"], ["02", "03"], ["15"]]
    assert own.exists()
