"""No test here may use the database: pytest-django would fail it."""

import io
import json
import re
import sys
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command

from games.rules import check_record
from games.tools import commands


def simulate(flags, *more):
    output = io.StringIO()
    call_command("simulate", *flags.split(), *more, stdout=output)
    return output.getvalue()


def row(report, label):
    return re.search(rf"^{re.escape(label)} +(.*)", report, re.MULTILINE).group(1).split()


def test_it_needs_no_flags():
    assert simulate("").startswith("Classic, 2 players, one hand: 1,000 games from seed 0\n")


@pytest.mark.parametrize("seed", [0, -5, 10**30])
def test_the_seed_decides_the_games(seed):
    def figures(seed):
        return simulate(f"--games 20 --bots easy --seed {seed}").splitlines()[1:]

    assert figures(seed) == figures(seed) != figures(seed + 1)


@pytest.mark.parametrize("edition", ["classic", "bicycle"])
@pytest.mark.parametrize(
    ("length", "rules_length", "spots"),
    [("hand", "hand", 10), ("short", "match", 5), ("match", "match", 10)],
)
def test_the_report_agrees_with_the_records(tmp_path, edition, length, rules_length, spots):
    path = tmp_path / "games.jsonl"
    report = simulate(
        f"--games 6 --players 3 --edition {edition} --length {length} --records", path
    )
    records = [json.loads(line) for line in path.read_text().splitlines()]
    views = [check_record(record).view for record in records]

    options = views[0].options
    assert (options.edition, options.length, options.spots) == (edition, rules_length, (spots,) * 3)
    assert [record["first"] for record in records] == [0, 1, 2, 0, 1, 2]
    assert len({record["seed"] for record in records}) == 6
    for seat in range(3):
        wins = sum(view.winner == seat for view in views)
        assert row(report, f"Seat {seat} (sharp)")[:2] == [str(wins), f"{wins / 6:.1%}"]
    starters = sum(record["first"] == record["result"]["winner"] for record in records)
    assert row(report, "Whoever started")[0] == str(starters)
    assert row(report, "Turns")[0] == f"{fmean(view.turns for view in views):,.1f}"
    assert row(report, "Moves")[2] == f"{max(len(record['moves']) for record in records):,}"


def test_bots_are_given_by_seat_in_any_letter_case():
    report = simulate("--games 1 --edition Bicycle --bots", "Sharp, easy,easy")
    assert re.findall(r"Seat \d \((\w+)\)", report) == ["sharp", "easy", "easy"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--games 0", "--games must be from 1 to"),
        (f"--games {10**30}", "--games must be from 1 to"),
        ("--games many", "--games: invalid int value: 'many'"),
        ("--seed 1.5", "--seed: invalid int value"),
        ("--players 1", "Classic is for 2 to 6 players, not 1."),
        (f"--players {10**30}", "Classic is for 2 to 6 players"),
        ("--edition bicycle --players 5", "Bicycle is for 2 to 4 players, not 5."),
        ("--edition poker", "--edition: invalid choice: 'poker'"),
        ("--length long", "--length: invalid choice: 'long'"),
        ("--bots hard", '--bots takes easy or sharp, not "hard".'),
        ("--bots easy,sharp --players 3", "--bots lists 2 levels for 3 players."),
        ("--spots 11", '--spots takes sizes from 1 to 10, not "11".'),
        ("--spots 10,", '--spots takes sizes from 1 to 10, not "".'),
        ("--spots 10,2,2", "--spots lists 3 sizes for 2 players."),
        ("--first 2", "--first must be a seat from 0 to 1, not 2."),
        ("--first -1", "--first must be a seat from 0 to 1, not -1."),
    ],
)
def test_an_impossible_value_is_explained_and_overwrites_nothing(tmp_path, flags, cause):
    path = tmp_path / "games.jsonl"
    path.write_text("precious")
    with pytest.raises(CommandError, match=re.escape(cause)):
        simulate(flags, "--records", path)
    assert path.read_text() == "precious"


@pytest.mark.parametrize(("spots", "sizes"), [("10,2,7", (10, 2, 7)), ("4", (4, 4, 4))])
def test_it_takes_head_starts_and_a_seat_that_always_starts(tmp_path, spots, sizes):
    path = tmp_path / "games.jsonl"
    report = simulate(f"--games 3 --players 3 --spots {spots} --first 1 --records", path)
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert [(check_record(r).view.options.spots, r["first"]) for r in records] == [(sizes, 1)] * 3
    assert "one hand from {}, {} and {} spots, seat 1 starts".format(*sizes) in report


@pytest.mark.parametrize("name", [".", "missing/games.jsonl"])
def test_an_unwritable_file_is_explained_before_a_long_run(tmp_path, name):
    with pytest.raises(CommandError, match="Cannot write the records to"):
        simulate("--games 1000000000 --records", tmp_path / name)


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_on_a_terminal_only(monkeypatch, terminal):
    class Screen(io.StringIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stderr", Screen())
    monkeypatch.setattr(commands, "PROGRESS_DELAY_SECONDS", 0)
    report = simulate("--games 5")
    assert ("0/5" in sys.stderr.getvalue()) == terminal
    assert "0/5" not in report
