"""Finds the records in a file: one object in any JSON layout, one on each line, or a list."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple, NoReturn

from .errors import RecordError
from .quoting import quoted

MAX_FILE_BYTES = 100_000_000
MAX_RECORD_CHARACTERS = 2_000_000
MAX_NESTING = 32
MAX_DIGITS = 100

# Files that were joined end to end have byte-order marks between their records.
_CONTENT = re.compile(r"[^\s\ufeff]")
_STRING_OR_BRACKET = re.compile(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[\[\]{}]')
_DEPTH_CHANGE = {"{": 1, "[": 1, "}": -1, "]": -1}
_LONE_BRACKET = re.compile(r"[{\[][ \t]*\n")
_LIST_OF_OBJECTS = re.compile(r"[\s\ufeff]*\[\s*(?=\{)")
_BETWEEN_RECORDS = re.compile(r"\s*[,\]]?\s*")
_TOO_LONG = f"The record is too large: the limit is {MAX_RECORD_CHARACTERS:,} characters."


class Entry(NamedTuple):
    """One record's parsed JSON, or why it could not be parsed."""

    line: int
    data: object = None
    damage: str | None = None


def read_text(file: BinaryIO) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, with any kind of line ending."""
    raw = file.read(MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise RecordError(f"The file is too large: the limit is {MAX_FILE_BYTES:,} bytes.")
    # Whatever is checked is ASCII, so a name saved in some other encoding does no harm.
    text = raw.decode(json.detect_encoding(raw), errors="replace")
    if not _CONTENT.search(text):
        raise RecordError("The file is empty.")
    if "\0" in text and '"format"' not in text:
        raise RecordError("The file is not text. If it is compressed, unpack it first.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def entries(text: str) -> Iterator[Entry]:
    """Every record in the text. After a damaged one, reading goes on at the next.

    >>> [(entry.line, entry.data) for entry in entries('{"a": 1}\\n{"b": \\n\\n{"c": 3}')]
    [(1, {'a': 1}), (2, None), (4, {'c': 3})]
    """
    line, start, end = 1, 0, 0
    text = _without_list(text)
    while content := _CONTENT.search(text, end):
        line += text.count("\n", start, content.start())
        start = content.start()
        try:
            end = _end_of_value(text, start)
            entry = Entry(line, _parse(text[start:end]))
        except (RecordError, json.JSONDecodeError):
            end = _start_of_next_record(text, start)
            entry = _damaged(text[start:end].rstrip(), line, _column(text, start))
        yield entry


def _without_list(text: str) -> str:
    """Blank out a list's own brackets and commas, so that its records keep their lines and limits.

    >>> _without_list('[{"a": [1, 2]}, {"b": "],"}]')
    ' {"a": [1, 2]}  {"b": "],"} '
    """
    opening = _LIST_OF_OBJECTS.match(text)
    if opening is None:
        return text
    end = opening.end()
    parts = [opening[0].replace("[", " ")]
    with suppress(RecordError):  # a damaged record, which is for the caller to report
        while text.startswith("{", end):
            start, end = end, _end_of_value(text, end)
            between = _BETWEEN_RECORDS.match(text, end)
            assert between is not None
            parts += [text[start:end], between[0].replace(",", " ").replace("]", " ")]
            end = between.end()
    return "".join(parts) + text[end:]


def _end_of_value(text: str, start: int) -> int:
    """Match brackets without parsing, so that the limits hold before any work is done."""
    limit = start + MAX_RECORD_CHARACTERS
    if text[start] in "{[":
        depth = 0
        for token in _STRING_OR_BRACKET.finditer(text, start, limit):
            depth += _DEPTH_CHANGE.get(token.group(), 0)
            if depth == 0:
                return token.end()
            if depth > MAX_NESTING:
                raise RecordError(
                    f"The record is nested too deeply: the limit is {MAX_NESTING} levels."
                )
    elif (line_end := text.find("\n", start, limit)) != -1:
        return line_end
    if len(text) > limit:
        raise RecordError(_TOO_LONG)
    return len(text)


def _start_of_next_record(text: str, start: int) -> int:
    """Brackets cannot be trusted in a damaged record, so go by how the lines begin."""
    indent = min(_column(text, start), 80)
    opening = r"\{" if _LONE_BRACKET.match(text, start) else r'[^\s"\]},]'
    pattern = rf'\n(?:[ \t]{{0,{indent}}}{opening}|[ \t\ufeff]*\{{[^\n]*"format")'
    found = re.compile(pattern).search(text, start)
    return found.start() if found else len(text)


def _column(text: str, position: int) -> int:
    return position - text.rfind("\n", 0, position) - 1


def _damaged(source: str, line: int, column: int) -> Entry:
    """Parse the record once more, alone, so that the records after it are not blamed."""
    try:
        _end_of_value(source, 0)
        if len(source) > MAX_RECORD_CHARACTERS:
            raise RecordError(_TOO_LONG)
        return Entry(line, _parse(source))
    except RecordError as error:
        return Entry(line, damage=str(error))
    except json.JSONDecodeError as error:
        if error.pos == 0:
            return Entry(line, damage=f"Not a JSON record: it begins {quoted(source[:20])}.")
        cause = "it is cut short" if error.pos == len(source) else error.msg.removesuffix(" at")
        column = error.colno + (column if error.lineno == 1 else 0)
        place = f"line {line + error.lineno - 1}, column {column}"
        return Entry(line, damage=f"Damaged JSON: {cause[0].lower()}{cause[1:]} at {place}.")


def _parse(source: str) -> object:
    return json.loads(
        source, object_pairs_hook=_unique_keys, parse_int=_integer, parse_constant=_no_constant
    )


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Readers disagree on which of two values counts, so such a record proves nothing.
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise RecordError(f"The key {quoted(key)} appears twice.")
        data[key] = value
    return data


def _integer(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise RecordError(f"A number is too large: the limit is {MAX_DIGITS} digits.")
    return int(digits)


def _no_constant(name: str) -> NoReturn:
    raise RecordError(f"Damaged JSON: {name} is not a JSON value.")
