"""A PostgreSQL database that is not UTF-8, as `createdb` makes under the C locale."""

import subprocess

from tests.site.support import Site, Visitor
from tests.support.servers import ROOT
from tests.support.services import program
from trash_site.database.upgrades import CREATEDB

ASCII = "ENCODING SQL_ASCII TEMPLATE template0"


def test_a_new_one_is_refused_with_the_documented_command(tmp_path, postgresql):
    said = Site(tmp_path, DATABASE_URL=postgresql.new_database(ASCII)).refuses("migrate")
    assert "SQL_ASCII" in said
    assert CREATEDB in said
    command = CREATEDB.replace("USER", "trash").replace("NAME", "trash")
    assert command in (ROOT / "docs/running/public-site.md").read_text("utf-8")
    server = ["--host=127.0.0.1", f"--port={postgresql.port}", "--username=trash"]
    subprocess.run([program("createdb"), *server, *command.split()[1:]], check=True)
    made = Site(tmp_path, DATABASE_URL=postgresql.url("trash"))
    assert made.query("SHOW server_encoding") == [("UTF8",)]


def test_one_in_use_still_opens_and_names_the_cure(tmp_path, postgresql):
    with Site(tmp_path, DATABASE_URL=postgresql.migrated_database(ASCII)).server() as server:
        assert CREATEDB in server.output()
        assert Visitor(server).post("/play/").status == 302
        fields = {"username": "Анастасия Иванова", "password": "correct horse battery"}
        page = Visitor(server).post("/accounts/signup/", fields)
    assert page.status == 503
    assert CREATEDB in page.text
