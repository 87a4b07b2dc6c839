"""Real installs into a new environment, with only the declared dependencies."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from scripts import catalogues
from tests.site.support import Visitor
from tests.support.servers import ROOT
from tests.support.services import program
from tests.support.sockets import play_on

PACKAGED = ("games", "templates", "trash_site", "pyproject.toml", "README.md", ".gitignore")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    ask = [sys.executable, "-m", "pip", "index", "versions", "--retries", "1", "django"]
    if not os.environ.get("CI") and subprocess.run(ask, capture_output=True).returncode:
        pytest.skip("no package index can be reached, so installing is not tested")
    return folder / "bin"


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    for name in PACKAGED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", source)  # by way of the sdist
    return next(source.glob("dist/*.whl"))


def git_url(source):
    git = (program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for words in ("init", "add .", "commit --no-gpg-sign --no-verify -m Release"):
        run(*git, *words.split(), cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_command_runs_the_whole_site(environment, source, site, package):
    pip = (sys.executable, "-m", "pip", "--python", environment / "python")
    run(*pip, "uninstall", "--yes", "trash-site")
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package(source))
    shutil.rmtree(source)
    assert re.match(r"trash-site \d", run(environment / "trash-site", "--version"))

    # With only the environment on PATH, there is no gettext program.
    server = site.server(PYTHONPATH="", PATH=str(environment))
    server.command, server.folder = [environment / "trash-site"], environment
    with server:
        visitor = Visitor(server)
        code = visitor.open_table("/play/")
        pages = ("/", "/rules/", "/lobby/", "/leaderboard/", "/admin/login/", f"/t/{code}/")
        replies = [visitor.get(page) for page in pages]
        assert [reply.status for reply in replies] == [200] * len(pages)
        files = set(re.findall(r'"(/static/[^"#]+)', "".join(reply.text for reply in replies)))
        assert files
        assert [file for file in files if visitor.get(file).status != 200] == []
        with visitor.socket(code) as table:
            play_on([table], 10)
        assert table.version >= 5
        for language in catalogues.languages():
            play_now = catalogues.read(catalogues.po_path(language)).find("Play now").msgstr
            home = Visitor(server, Accept_Language=language).get("/").text
            assert f'<html lang="{language}"' in home
            assert play_now not in ("", "Play now")
            assert play_now in home
    assert "Traceback" not in server.output()
