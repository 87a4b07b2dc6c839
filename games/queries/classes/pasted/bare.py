"""A list with no header: which cells of each line are names."""

import re
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from .cells import cells_of, is_blank, is_marked, name_in, separator_of
from .listing import Leftovers
from .vocabulary import (
    EAST_ASIAN,
    SUFFIXES,
    is_category,
    is_given_name,
    is_grown_up,
    is_title,
    labels_no_children,
    words_of,
)

_AND = re.compile(r"(?:^| )(?:and|AND|&|et|und|و)(?: |$)")
_SPANISH_AND = re.compile(r"(?:^| )[ye] (?=\S\S)")  # which also joins two surnames
_LABEL = re.compile(r"([^:：\t,;]+)[:：] ?(.+)")


class Row(NamedTuple):
    cells: list[str]
    separator: str  # ", " where it was typed so, and not exported
    is_sentence: bool = False  # "Ann, Ben and Cy"


def rows_of_names(lines: Sequence[str], leftovers: Leftovers) -> list[Row]:
    start = _after_title(lines)
    leftovers.skipped += [line for line in lines[:start] if not is_blank(line)]
    rows = [_row(line, leftovers) for line in lines[start:] if not is_blank(line)]
    rows = [_names(row, leftovers) for row in _without_data_columns(rows, leftovers)]
    rows = [part for row in rows if row.cells for part in _split_at_commas(row)]
    return [_split_at_spaces(_split_at_and(row)) for row in rows]


def _after_title(lines: Sequence[str]) -> int:
    """A title with no telling word still stands out from the lines below it."""
    filled = [at for at, line in enumerate(lines) if not is_blank(line)]
    if len(filled) < 3:
        return 0
    first, *rest = (lines[at] for at in filled)
    if is_marked(first) or _width(first) > 1 or is_given_name(first) or _LABEL.match(first):
        return 0
    has_words = " " in first
    is_table = len(set(map(_width, rest))) == 1 and _width(rest[0]) > (1 if has_words else 2)
    stands_apart = filled[1] > filled[0] + 1 and has_words and " " not in "".join(rest)
    return filled[1] if all(map(is_marked, rest)) or is_table or stands_apart else 0


def _width(line: str) -> int:
    return sum(map(bool, cells_of(line, separator_of(line))))


def _row(line: str, leftovers: Leftovers) -> Row:
    if labelled := _LABEL.fullmatch(line):
        label, rest = labelled.groups()
        if labels_no_children(label) or label.startswith("# "):
            leftovers.skipped.append(line)
            return Row([], ",")
        if name_in(label) and (is_title(label) or _width(rest) > 1):
            leftovers.skipped.append(label.strip())
            line = rest
    separator = separator_of(line)
    return Row(cells_of(line, separator), ", " if separator == "," and ", " in line else separator)


def _without_data_columns(rows: list[Row], leftovers: Leftovers) -> list[Row]:
    table = [row.cells for row in rows if _is_wide(row)]
    if len(table) < 2:
        return rows
    columns = {
        at: values
        for at in range(max(map(len, table)))
        if (values := [cells[at] for cells in table if at < len(cells) and cells[at]])
    }
    data = {at for at, values in columns.items() if sum(map(_is_data, values)) > len(values) / 2}
    # Two columns may be brothers and sisters with their surname. A third alike is their class.
    alike = {at for at, values in columns.items() if len(values) > 2 and len(set(values)) == 1}
    if len(columns.keys() - data - alike) < 2:
        alike = set()
    if not columns.keys() - data:
        return rows
    leftovers.columns += [columns[at][0] for at in sorted(data | alike)]

    usual_width = mode(map(len, table))
    is_regular = sum(len(cells) == usual_width for cells in table) > 2

    def kept(cells: list[str]) -> list[str]:
        names: list[str] = []
        for at, cell in enumerate(cells):
            if not cell or at in alike or (at in data and _is_data(cell)):
                continue
            is_misplaced = at in data and is_regular and len(cells) == usual_width
            (leftovers.skipped if is_misplaced else names).append(cell)
        if not names:
            leftovers.skipped.append(" ".join(filter(None, cells)))
        return names

    return [row._replace(cells=kept(row.cells)) if _is_wide(row) else row for row in rows]


def _is_wide(row: Row) -> bool:
    return sum(map(bool, row.cells)) > 1


def _is_data(cell: str) -> bool:
    name = name_in(cell)
    has_code = re.search(r"\d", name) and not re.fullmatch(r"\D{2,} \(?\d\d?\)?", name)
    return bool(not name or has_code or is_category(name) or is_title(name) or is_grown_up(name))


def _names(row: Row, leftovers: Leftovers) -> Row:
    cells = [cell for cell in row.cells if not is_blank(cell)]
    has_title = any(is_title(name_in(cell)) for cell in cells)
    names: list[str] = []
    for cell in cells:
        name = name_in(cell)
        if names and " ".join(words_of(name)) in SUFFIXES:
            names[-1] += f" {name}"
        elif name and not is_title(name) and not (has_title and is_grown_up(name)):
            names.append(name)
        else:
            leftovers.skipped.append(cell)
    return row._replace(cells=names)


def _split_at_commas(row: Row) -> list[Row]:
    """As in "Lee, Ann; Ray, Ben", where the commas are inside the cells."""
    with_commas = sum("," in cell for cell in row.cells)
    parts = [[name for part in cell.split(",") if (name := name_in(part))] for cell in row.cells]
    if not with_commas:
        return [row]
    if row.separator == "\t" and with_commas < len(row.cells) / 2:
        return [row._replace(cells=[name for names in parts for name in names] or row.cells)]
    return [Row(names, ", ") for names in parts if names]


def _split_at_spaces(row: Row) -> Row:
    """Only where the words cannot all be one child's."""
    words = row.cells[0].split()
    are_first_names = len(words) > 4 and sum(map(is_given_name, words)) > len(words) * 0.6
    are_east_asian = len(words) > 2 and EAST_ASIAN.fullmatch(row.cells[0])
    if len(row.cells) == 1 and (are_first_names or are_east_asian):
        return Row(words, row.separator, is_sentence=True)
    return row


def _split_at_and(row: Row) -> Row:
    *others, last = row.cells
    cells = [*others, *_SPANISH_AND.split(last)] if others or last.count(" ") <= 2 else row.cells
    parts = [part for cell in cells for part in _AND.split(cell)]
    names = list(filter(None, map(name_in, parts))) or row.cells
    if len(names) > 1 and not SUFFIXES.intersection(words_of(names[-1])):
        names[-1] = re.sub(r"(?<=\w\w)\.$|。$", "", names[-1]) or names[-1]
    return Row(names, row.separator, is_sentence=len(parts) > len(row.cells))
