"""No test here may use the database: pytest-django would fail it."""

import io
import json
import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.rules.support import RECORDS, load_records

MANAGE = Path(__file__).parents[2] / "manage.py"
LEGAL, ILLEGAL = load_records("legal"), load_records("illegal")


def test_each_record_gets_a_line_with_its_seeds_hash(capsys):
    call_command("replay", RECORDS / "legal.jsonl")
    output = capsys.readouterr()
    assert output.err == ""
    for number, (line, data) in enumerate(zip(output.out.splitlines(), LEGAL, strict=True), 1):
        assert f"legal.jsonl, record {number} (line {number}): OK. " in line
        winner = data["result"]["winner"]
        ending = "not played to its end" if winner is None else f"seat {winner} won"
        assert f"{len(data['moves'])} moves, {ending}." in line
        assert line.endswith(sha256(data["seed"].encode()).hexdigest())


def test_each_illegal_record_is_named_with_its_move(capsys):
    with pytest.raises(CommandError, match=f"failed: {len(ILLEGAL)} of {len(ILLEGAL)}"):
        call_command("replay", RECORDS / "illegal.jsonl")
    for line, data in zip(capsys.readouterr().out.splitlines(), ILLEGAL, strict=True):
        assert f'FAILED. Move {len(data["moves"])} ("{data["moves"][-1]}") is illegal: ' in line


def test_an_unfinished_game_holds_and_can_come_from_standard_input(capsys, monkeypatch):
    raw = json.dumps(ILLEGAL[0] | {"moves": []}, indent=2).encode("utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
    call_command("replay", "-")
    assert "OK. Bicycle, 4 seats, 0 moves, not played to its end." in capsys.readouterr().out


def test_a_bad_file_or_line_hides_no_other(tmp_path, capsys):
    empty, mixed = tmp_path / "empty.json", tmp_path / "mixed.jsonl"
    empty.touch()
    mixed.write_text(f'{{"format": 1,\n[]\n\n{json.dumps(LEGAL[0])}')
    with pytest.raises(CommandError, match=r"failed: 2 of 3\. Files .* read: 3 of 4"):
        call_command("replay", tmp_path / "no\x1b[2J\udcff.json", tmp_path, empty, mixed)
    output = capsys.readouterr()
    missing, folder, blank = output.err.splitlines()
    assert missing.endswith(
        r"no\x1b[2J\udcff.json: Cannot read the file: No such file or directory."
    )
    assert folder.startswith(f"{tmp_path}: Cannot read the file: ")
    assert blank.endswith("empty.json: The file is empty.")
    cut, array, whole = output.out.splitlines()
    assert "record 1 (line 1): FAILED. Damaged JSON: it is cut short" in cut
    assert "record 2 (line 2): FAILED. A record must be a JSON object, not a list" in array
    assert "record 3 (line 4): OK." in whole


def test_a_big_file_of_something_else_is_given_up(tmp_path, capsys):
    (tmp_path / "log").write_text("hello\n" * 5000)
    with pytest.raises(CommandError):
        call_command("replay", tmp_path / "log")
    assert "Gave up at line 1001, after 1,000 failed records in a row." in capsys.readouterr().err


def replay(tmp_path, *files, **streams):
    environment = os.environ | {"TRASH_DATA_DIR": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, MANAGE, "replay", *files]
    return subprocess.run(command, env=environment, stderr=subprocess.PIPE, text=True, **streams)


@pytest.mark.parametrize(("data", "code"), [(LEGAL[0], 0), (ILLEGAL[0], 1)])
def test_the_exit_code_even_on_a_terminal_without_accents(tmp_path, data, code):
    (tmp_path / "Zoë.json").write_text(json.dumps(data))
    done = replay(tmp_path, tmp_path / "Zoë.json", stdout=subprocess.PIPE)
    assert done.returncode == code
    assert r"Zo\xeb.json, record 1" in done.stdout
    assert "Traceback" not in done.stderr


def test_a_reader_that_leaves_early_causes_no_traceback(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing) as pipe:
        done = replay(tmp_path, RECORDS / "legal.jsonl", stdout=pipe)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("indent", [None, 2])
def test_a_file_may_hold_its_records_as_one_list(tmp_path, capsys, indent):
    path = tmp_path / "list.json"
    path.write_text(json.dumps([LEGAL[0], ILLEGAL[0], LEGAL[1]], indent=indent), "utf-8-sig")
    with pytest.raises(CommandError, match="1 of 3"):
        call_command("replay", path)
    assert [": OK." in line for line in capsys.readouterr().out.splitlines()] == [True, False, True]
