"""Cuts a paste into rows and columns, and finds its header."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from .cells import (
    ABOUT,
    CATEGORY,
    GIVEN,
    MARKER,
    PUPIL,
    STAFF,
    Cell,
    CellKind,
    Heading,
    heading_of,
    is_given_name,
    is_small,
    read_cell,
    tidy,
    words_of,
)

# These bound the work, and are checked before it is done.
MOST_CHARACTERS = 20_000  # in any script, this fits in a request's body
MOST_ROWS = 400  # each is two fields of the preview, and Django reads 1,000
MOST_COLUMNS = 200
MOST_CELLS = 4000  # that are not empty
HEADER_WITHIN = 20  # rows

_SIGNS = str.maketrans(
    dict.fromkeys("，、،﹐､", ", ") | dict.fromkeys("；؛", ";") | dict.fromkeys("“”„", '"')
)
_RECIPIENT = re.compile(r"<[^\s<>@]++@[^\s<>]++>[ ,;]*")
_GAP = re.compile(r"(?<=[^\s,;.)]) {2,}+(?=\S)")
_LABEL = re.compile(r"([^\W\d][\w ]{0,30}): (.+)")

Row = list[Cell]


class TooMuch(ValueError):
    pass


class Sheet:
    def __init__(self, rows: list[Row], header: Sequence[str] = (), separator: str = ",") -> None:
        self.rows, self.header = rows, header
        self.separator = separator  # ", " where it was typed so, and not exported
        width = max(map(len, [header, *rows]))
        self.columns = list(
            zip(*(row + [Cell()] * (width - len(row)) for row in rows), strict=True)
        )
        self.columns = self.columns or [()] * width


def read_sheet(text: str) -> Sheet:
    if len(text) > MOST_CHARACTERS:
        raise TooMuch
    text = _one_entry_a_line(text)
    # Of the signs that many lines have, the least likely to be part of a cell comes first.
    lines = re.sub(r'"[^"]*"', "", text).split("\n")
    counts = {sign: sum(sign in line for line in lines) for sign in "\t;|,"}
    signs = [sign for sign in counts if counts[sign] > max(counts.values()) / 2] or [","]
    for sign in signs:
        rows = _split(text, sign)
        if any(scores := [_header_score(row, rows) for row in rows[:HEADER_WITHIN]]):
            return _under_header(rows, scores.index(max(scores)))
    cells = list(map(read_row, rows := _split(text, signs[0])))
    if len(rows) > 2 and _stands_out(rows[0], rows[1:], text):
        cells[0] = _title(rows[0])
    is_typed = signs[0] == "," and text.count(", ") > text.count(",") / 2
    return Sheet(cells, (), ", " if is_typed else signs[0])


def read_row(texts: Sequence[str]) -> Row:
    """Beside a name with its capitals, "F", "shy" and "Hay fever" are no names."""
    row = list(map(read_cell, texts))
    is_odd = [
        " ".join(words_of(cell.name)) in CATEGORY
        or (any(map(is_small, cell.name.split())) and not is_given_name(cell.name))
        for cell in row
    ]
    if not any(
        cell.kind == CellKind.NAME and not odd for cell, odd in zip(row, is_odd, strict=True)
    ):
        return row
    return [
        c._replace(kind=CellKind.OTHER) if odd else c for c, odd in zip(row, is_odd, strict=True)
    ]


def _one_entry_a_line(text: str) -> str:
    text = "".join(map(_visible, "\n".join(text.translate(_SIGNS).splitlines())))
    lines = [line.strip(" ") for line in re.sub(r", (?=(Jr|II|III)\b)", " ", text).split("\n")]
    gaps = [bool(_GAP.search(line)) for line in lines if line]
    if "\t" not in text and sum(gaps) > len(gaps) / 2 > 1:  # a table, copied from a PDF
        lines = [_GAP.sub("\t", line) for line in lines]
    return "\n".join(line if "\t" in line else _entries_of(line) for line in lines).strip("\n")


def _entries_of(line: str) -> str:
    """A label, each of a mail's recipients and each numbered name get a line of their own."""
    if (found := _LABEL.fullmatch(line)) and not found[2].islower():
        label, words = read_cell(found[1]), set(words_of(found[1]))
        is_label = label.kind == CellKind.TITLE or words <= {"to", "cc", "para", "a"} or "," in line
        if is_label and not (words <= ABOUT or words & STAFF or words & GIVEN):
            line = f"{found[1]}:\n{found[2]}"
    if len(_RECIPIENT.findall(line)) > 1:
        return _RECIPIENT.sub("\n", line)
    return re.sub(r" (?=\d{1,3}[.)] ?[^\W\d])", "\n", line) if line[:1].isdigit() else line


def _visible(character: str) -> str:
    if character.isprintable() or character in "\t\n\u200c\u200d":  # joiners are part of a spelling
        return character
    return "" if unicodedata.category(character) == "Cf" else " "


def _split(text: str, sign: str) -> list[list[str]]:
    try:
        rows = list(
            csv.reader(io.StringIO(text), delimiter=sign, skipinitialspace=True, strict=True)
        )
    except csv.Error:  # a quote that never closes must not swallow the names after it
        lines = (
            line.replace('"', "") if line.count('"') % 2 else line for line in text.split("\n")
        )
        rows = list(csv.reader(lines, delimiter=sign))
    if len(rows) == len(rows[0] if rows else "") == 1:  # a whole list in quotes is no cell
        rows = [[line] for line in rows[0][0].split("\n")]
    rows = [row for row in rows if "".join(row).strip(" \t,;|\"'`=_*:.•–—-")]
    filled = sum(bool(cell) for row in rows for cell in row)
    if len(rows) > MOST_ROWS or filled > MOST_CELLS or any(len(r) > MOST_COLUMNS for r in rows):
        raise TooMuch
    return rows


def _header_score(row: list[str], rows: list[list[str]]) -> int:
    """A name's parts count for more than "Student", which a row of data may have too."""
    filled = list(filter(None, map(tidy, row)))
    headings = set(filter(None, map(heading_of, filled)))
    if len(filled) < 2 or not headings or any(map(is_given_name, filled)):
        return 0
    at = next(at for at, cell in enumerate(row) if heading_of(tidy(cell)))
    others = {other[at].strip().casefold() for other in rows if other != row and other[at:]}
    return 2 * len(headings - {Heading.PUPIL}) or others.isdisjoint(PUPIL | STAFF)


def _under_header(rows: list[list[str]], at: int) -> Sheet:
    """The header may come again, for another page or class, or beside itself."""
    header, body, order = rows[at], [], list[int]()
    for row in rows[at + 1 :]:
        if sorted(row) == sorted(header):
            order = list(map(row.index, header)) if row != header else []
        else:
            body.append([row[n] for n in order] if len(row) == len(order) else row)
    width = next(n for n in range(1, len(header) + 1) if header[n:] == header[:-n])
    if width <= len(header) / 2:
        body = [row[n : n + width] for row in body for n in range(0, len(row), width)]
        header, body = header[:width], list(filter(any, body))
    if len(body) > MOST_ROWS:
        raise TooMuch
    cells = [*map(_title, rows[:at]), *(list(map(read_cell, row)) for row in body)]
    return Sheet(cells, list(map(tidy, header)))


def _stands_out(top: list[str], rows: list[list[str]], text: str) -> bool:
    """As a title does that has no telling word."""
    blanks = [at for at, line in enumerate(text.split("\n")) if not line]
    name = tidy(top[0])
    return not (any(top[1:]) or MARKER.match(name) or is_given_name(name)) and (
        all(MARKER.match(" ".join(row)) for row in rows)
        or all(sum(map(bool, row)) > 2 for row in rows)
        or (blanks == [1] and " " in name and not any(" " in row[0] for row in rows))
    )


def _title(row: list[str]) -> Row:
    return [read_cell(", ".join(filter(None, row)))._replace(kind=CellKind.TITLE)]
