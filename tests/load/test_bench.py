"""The benchmark still runs, at a tiny size. No speed is asserted."""

import asyncio
import math
import subprocess
import sys
from dataclasses import replace
from functools import partial

import psutil
import pytest

from tests.load import __main__ as bench
from tests.load.client import Table, drop_all
from tests.load.options import Options
from tests.load.parts import late, neighbours, sets
from tests.load.plans import DUEL, Plan
from tests.load.profiler import summary
from tests.load.report import CannotRun, Row
from tests.load.servers import Server, Site
from tests.support import forks
from tests.support.servers import ROOT
from tests.support.services import program

TINY = Options(games=1, sockets=6, seconds=2, matches=1, watchers=3, history=20)
TINY = replace(TINY, classes=2, pupils=3, arrival=1, lesson=1, results=40, spell=1)
TINY = replace(TINY, lobbies=3, idle=1)


@pytest.fixture(autouse=True)
def _no_figure_needs_care(monkeypatch):
    monkeypatch.setattr(Server, "settle", lambda self: asyncio.sleep(0))
    monkeypatch.setattr(late, "MATCH", Plan(6))
    monkeypatch.setattr(sets, "TURNS", 1)
    on_sqlite = partial(neighbours.measure, environment={})  # "cluster" tries the other stores
    monkeypatch.setitem(bench.PARTS, "neighbours", (on_sqlite, ""))


@pytest.fixture
def launched(monkeypatch):
    """The servers, which start as forks here."""

    def launch(server, output):
        found.append(forks.start(server.command(), env=server.environment, stdout=output))
        return found[-1]

    found = []
    monkeypatch.setattr(Server, "launch", launch)
    return found


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("cpu", "bytes per viewer per move"),
        ("cluster", "bytes per viewer per move"),
        ("sockets", "memory with 6 sockets"),
        ("storm", "tables that then made a move"),
        ("late", "last fifth: bytes per viewer per move"),
        ("sets", "counting, two sets: bytes per viewer"),
        ("watchers", "move to the last watcher, p99"),
        ("lobbies", "bytes to each lobby"),
        ("classes", "the last had their cards in"),
        ("neighbours", "void: the same, meanwhile"),
        ("memory", "peak"),
    ],
)
def test_a_part_gives_its_figures_and_stops_its_servers(launched, name, label):
    async def rows():
        return {row.label: row.value async for row in bench.PARTS[name][0](TINY)}

    def others():
        children = psutil.Process().children()
        return {child for child in children if forks.PARENT not in child.cmdline()}

    if name == "cluster":
        pytest.importorskip("channels_redis")
        program("postgres"), program("redis-server")
    children = others()

    assert 0 < asyncio.run(rows())[label] < math.inf
    assert others() <= children
    assert None not in [server.poll() for server in launched]


@pytest.mark.parametrize(
    ("outcome", "words", "exit_code"),
    [
        (Row("time", 2.0, "ms", most=3), "met", 0),
        (Row("time", 4.0, "ms", most=3), "MISSED", 0),
        (Row("lost", 1, most=0, is_fault=True), "FAILED", 1),
        (CannotRun("No Redis."), "COULD NOT RUN: No Redis.", 1),
    ],
)
def test_only_a_fault_or_a_part_that_cannot_run_fails(
    monkeypatch, capsys, outcome, words, exit_code
):
    async def part(options):
        if isinstance(outcome, CannotRun):
            raise outcome
        yield outcome

    monkeypatch.setitem(bench.PARTS, "cpu", (part, "a stand-in"))

    assert bench.main(["cpu"]) == exit_code
    assert words in capsys.readouterr().out


def test_it_starts_with_no_django_set_up(monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    command = [sys.executable, "-m", "tests.load", "--help"]
    assert "sets" in subprocess.check_output(command, cwd=ROOT, text=True)


def test_pages_are_timed_at_two_sizes(capsys):
    assert bench.main(["pages", "--accounts=3", "--history=20", "--only=^(POST )?/in/"]) == 0
    assert "POST /in/{open_class.door_code}/" in capsys.readouterr().out


def test_the_peer_says_which_python_is_missing(tmp_path, capsys):
    assert bench.main(["peer-files", f"--python={tmp_path / 'python'}"]) == 1
    assert f"--python {tmp_path / 'python'} does not run" in capsys.readouterr().out


def test_the_seats_of_a_table_read_different_languages():
    async def refusals():
        with Site() as site:
            [dealt] = await site.open([DUEL])
            table, heard = await Table.open(site, dealt), []
            for socket in table.sockets:
                await socket.send("{}")
                while 'id="notice"' not in (text := await asyncio.wait_for(socket.text(), 60)):
                    pass
                heard.append(text)
            drop_all([table])
            return heard

    english, spanish = asyncio.run(refusals())
    assert english != spanish


def test_a_profile_counts_a_function_with_what_it_calls():
    text = summary("move (games/play.py);save (django/db/base.py) 3\nmove (games/play.py) 1\n")

    assert "100.0%  move (games/play.py)" in text
    assert "75.0%  django/db" in text
