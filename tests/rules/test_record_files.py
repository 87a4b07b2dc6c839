import gzip
import json
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import RecordError, record_files
from games.rules.record_files import MAX_NESTING, MAX_RECORD_CHARACTERS, entries, read_text
from tests.rules.support import load_records, seeded

NAMES = {"players": [{"name": 'Zoë "}] \\ \u2028'}, {"name": "Bolt"}]}
GAMES = [game | NAMES for game in load_records("illegal")[:3]]
LINES = [json.dumps(game, ensure_ascii=False) for game in GAMES]


def read(content):
    raw = content.encode() if isinstance(content, str) else content
    return list(entries(read_text(BytesIO(raw))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending_reads_the_same(encoding, newline):
    text = newline.join(["", LINES[0], " ", "", f"\t{LINES[1]}  ", LINES[2]])
    assert read(text.encode(encoding)) == [
        (2, GAMES[0], None),
        (5, GAMES[1], None),
        (6, GAMES[2], None),
    ]


@pytest.mark.parametrize("indent", [0, 2, "\t"])
def test_indented_records_read_the_same(indent):
    text = "\n".join(json.dumps(game, indent=indent) for game in GAMES)
    assert [entry.data for entry in read(text)] == GAMES


def test_files_joined_end_to_end_read_the_same():
    joined = b"".join(line.encode("utf-8-sig") for line in LINES)
    assert [entry.data for entry in read(joined)] == GAMES


def test_a_name_in_a_legacy_encoding_does_no_harm():
    (entry,) = read('{"name": "Zoë", "format": 1}'.encode("cp1252"))
    assert entry.data["format"] == 1


DAMAGE = {
    "cut after a value": ('{"format": 1', "it is cut short at line 2, column 13"),
    "cut inside a list": ('{"moves": [', "it is cut short"),
    "cut inside a text": ('{"moves": ["dr', "unterminated string starting at line 2, column 12"),
    "no comma": ('  {"a": 1 "b": 2}', "expecting ',' delimiter at line 2, column 11"),
    "prose": ("\x1b[2Jhello", r'Not a JSON record: it begins "\u001b[2Jhello"'),
    "control character": ('{"a": "\0"}', "invalid control character"),
    "duplicate key": ('{"rules": {"a": 1, "a": 1}}', 'The key "a" appears twice.'),
    "not a number": ('{"first": NaN}', "NaN is not a JSON value"),
    "huge number": (f'{{"first": {"9" * 5000}}}', "the limit is 100 digits"),
    "deep": ("[" * 100_000 + "]" * 100_000, "the limit is 32 levels"),
    "deep and open": ('{"a":' * 100_000, "the limit is 32 levels"),
    "long": (f'{{"a": "{"x" * MAX_RECORD_CHARACTERS}"}}', "the limit is 2,000,000 characters"),
    "long prose": ("x" * (MAX_RECORD_CHARACTERS + 1), "the limit is 2,000,000 characters"),
}


@pytest.mark.parametrize(("line", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_line_is_explained_and_hides_no_other(line, cause):
    found = read("\n".join([LINES[0], line, line, LINES[1]]))
    assert [(entry.line, entry.data) for entry in found] == [
        (1, GAMES[0]),
        (2, None),
        (3, None),
        (4, GAMES[1]),
    ]
    assert cause in found[1].damage


def test_a_line_cut_anywhere_hides_no_other():
    for length in range(1, len(LINES[0])):
        found = read(f"{LINES[0][:length]}\n  {LINES[1]}\n")
        assert [entry.data for entry in found] == [None, GAMES[1]]


def test_a_damaged_indented_record_is_one_failure():
    first, second = (json.dumps(game, indent=2) for game in GAMES[:2])
    damaged, whole = read(first.replace('"bicycle",', '"bicycle"') + "\n" + second)
    assert "line 5, column 5" in damaged.damage
    assert whole.data == GAMES[1]


def test_nesting_up_to_the_limit_is_read():
    at_limit = "[" * MAX_NESTING + "]" * MAX_NESTING
    assert read(at_limit)[0].damage is None
    assert "nested too deeply" in read(f"[{at_limit}]")[0].damage


@pytest.mark.parametrize("content", [b"", b" \r\n\n", "".encode("utf-8-sig"), "".encode("utf-16")])
def test_an_empty_file_is_refused(content):
    with pytest.raises(RecordError, match="The file is empty"):
        read(content)


def test_a_binary_file_is_refused_whole():
    with pytest.raises(RecordError, match="The file is not text"):
        read(gzip.compress(LINES[0].encode()))


def test_reading_stops_at_the_size_limit(monkeypatch):
    monkeypatch.setattr(record_files, "MAX_FILE_BYTES", 1000)
    file = BytesIO(b" " * 5000)
    with pytest.raises(RecordError, match="the limit is 1,000 bytes"):
        read_text(file)
    assert file.tell() == 1001


@settings(seeded, max_examples=300)
@given(st.text('{}[]",:\\1e-a \n\t\0\x0c\ufeff\u2028', max_size=30))
def test_no_junk_hides_the_record_after_it(junk):
    *_, last = entries(f"{junk}\n{LINES[0]}")
    assert last.data == GAMES[0]
