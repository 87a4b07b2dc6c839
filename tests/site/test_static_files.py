import gzip
import re
from urllib.parse import urljoin

import pytest

from tests.site.support import Visitor
from tests.support.servers import ROOT
from trash_site import static_files


@pytest.fixture
def stylesheet(server):
    return re.search(r'(/static/[^"]+/)all\.css', Visitor(server).get("/").text)[1] + "base.css"


@pytest.fixture
def editable(settings, tmp_path):
    """A static file, and a way to restart."""

    def restart():
        static_files._files.cache_clear()
        static_files.fingerprint.cache_clear()

    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "imported.js").write_text("old")
    restart()
    yield tmp_path / "imported.js", restart
    restart()


def test_files_go_out_compressed_and_are_kept_for_ever(server, stylesheet):
    response = Visitor(server).get(stylesheet, Accept_Encoding="gzip, br")
    assert gzip.decompress(response.body) == static_files.find("games/css/site/base.css").content
    assert response.headers["Content-Type"] == "text/css; charset=utf-8"
    assert "immutable" in response.headers["Cache-Control"]
    assert response.headers["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize("accepted", ["identity", "gzip;q=0", "br, gzip; q=0.0, zstd"])
def test_a_client_that_wants_no_gzip_gets_none(server, stylesheet, accepted):
    response = Visitor(server).get(stylesheet, Accept_Encoding=accepted)
    assert response.body == static_files.find("games/css/site/base.css").content


def test_relative_addresses_share_the_fingerprint(server, stylesheet):
    response = Visitor(server).get(urljoin(stylesheet, "../../js/site/main.js"))
    assert response.headers["Content-Type"].startswith("text/javascript")
    assert "immutable" in response.headers["Cache-Control"]


@pytest.mark.parametrize("prefix", ["/static/", "/static/00000000/"])
def test_other_addresses_work_but_must_be_checked_again(server, prefix):
    visitor, path = Visitor(server), f"{prefix}admin/css/base.css"
    first = visitor.request("HEAD", path)
    assert (first.status, first.headers["Cache-Control"]) == (200, "no-cache")
    assert visitor.get(path, If_None_Match=first.headers["ETag"]).status == 304
    assert visitor.request("POST", path).status == 405


def test_nothing_else_is_served(server):
    for name in ("", "games/", "../manage.py", "%2e%2e/limits.py", "a%00b", "%0a"):
        assert Visitor(server).get(f"/static/{name}").status == 404, name


def test_a_change_to_any_file_renews_every_address(editable):
    file, restart = editable
    before = static_files.FingerprintStorage().url("games/css/site/base.css")
    restart()
    assert static_files.FingerprintStorage().url("games/css/site/base.css") == before
    file.write_text("new")
    restart()
    assert static_files.FingerprintStorage().url("games/css/site/base.css") != before


def test_with_debug_an_edit_shows_at_once(editable, settings):
    file, _ = editable
    settings.DEBUG = True
    assert static_files.find("imported.js").content == b"old"
    file.write_text("new")
    assert static_files.find("imported.js").content == b"new"


@pytest.mark.parametrize("name", ["site/all.css", "tables/all.css", "people/household.css"])
def test_imported_styles_are_sent_in_place_and_in_order(name):
    sheet = ROOT / "games/static/games/css" / name
    sent = static_files.find(f"games/css/{name}").content
    parts = re.findall('@import "(.+?)"', sheet.read_text("utf-8"))
    rules = [static_files.StaticFile(sheet.parent.joinpath(p).resolve()).content for p in parts]
    places = list(map(sent.index, rules))
    assert places
    assert places == sorted(places)
    assert b"@import" not in sent


def test_a_sheet_loses_its_comments_and_indentation_and_nothing_else(tmp_path):
    sheet = tmp_path / "games/css/site/sample.css"
    sheet.parent.mkdir(parents=True)
    sheet.write_bytes(b"/* Why,\n   at length. */\n\n.a\n  .b {\n  margin: 0 /* so */ auto;\n}\n")
    assert static_files.StaticFile(sheet).content == b".a\n.b {\nmargin: 0 auto;\n}\n"
