"""Which columns hold the names. The teacher chooses, and `guess` only sets the first choice."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .cells import (
    FILLER,
    PREFERRED,
    PUPIL,
    ROLE,
    CellKind,
    Heading,
    heading_of,
    is_given_name,
    names_staff,
    words_of,
)
from .names import EAST_ASIAN, is_in_capitals, several, softened, surname_in_capitals, turned
from .sheet import MOST_ROWS, Row, Sheet, TooMuch, read_row

MANY = 0.4  # of a column. The list of first names is short, so it never knows them all


class Layout(NamedTuple):
    columns: tuple[
        int, ...
    ] = ()  # the first name's, then the surname's. None: each cell is a child
    is_turned: bool = False  # whole names have their surname first


def guess_layout(sheet: Sheet) -> Layout:
    return _by_header(sheet) if sheet.header else _by_looks(sheet)


def name_columns(sheet: Sheet) -> list[int]:
    """Those that have a name in most of the rows that have one."""
    rows = sum(any(cell.kind == CellKind.NAME for cell in row) for row in sheet.rows)
    counts = (sum(cell.kind == CellKind.NAME for cell in column) for column in sheet.columns)
    return [at for at, count in enumerate(counts) if count > rows / 2]


def _by_header(sheet: Sheet) -> Layout:
    headings = list(map(heading_of, sheet.header))

    def under(*wanted: Heading) -> list[int]:
        """The fullest first, and then the name that the child goes by."""
        found = [at for at, heading in enumerate(headings) if heading in wanted]
        found.sort(key=lambda at: PREFERRED.isdisjoint(words_of(sheet.header[at])))
        return sorted(found, key=lambda at: -len(_names(sheet, at)))

    firsts, lasts = under(Heading.FIRST), under(Heading.LAST)
    wholes = under(Heading.WHOLE, Heading.TURNED)
    if firsts and lasts:
        both = sorted(at for at in lasts if "apellido" in words_of(sheet.header[at]))[:2]
        return Layout((firsts[0], *(both or lasts[:1])))
    found = wholes + under(Heading.PUPIL) + firsts + lasts
    column = next((at for at in found if _names(sheet, at)), found[0])
    if wholes and (parts := firsts or lasts):
        # Beside "First name", "Name" is either the surname or all of it.
        pairs = list(zip(sheet.columns[parts[0]], sheet.columns[wholes[0]], strict=True))
        if sum(part.name in whole.name for part, whole in pairs) < len(pairs) / 2:
            return Layout(((firsts or wholes)[0], (lasts or wholes)[0]))
    beside = [at for at in name_columns(sheet) if abs(at - column) == 1]
    is_surname = column in lasts and "nom" not in words_of(sheet.header[column])  # or any name
    if is_surname and beside and not _are_whole(_names(sheet, column)):
        return Layout((beside[0], column))  # the first names have a heading that is not known
    return _whole(sheet, column, headings[column] == Heading.TURNED)


def _by_looks(sheet: Sheet) -> Layout:
    names = {at: _names(sheet, at) for at in name_columns(sheet)}
    given = {at: _share(each, is_given_name) for at, each in names.items()}
    if not names or _is_run_of_names(sheet, names, sum(n >= MANY for n in given.values())):
        return Layout()
    order = list(names)[:: -1 if sheet.separator == ", " else 1]  # as in "Lee, Ann"
    first = max(order, key=lambda at: (_share(names[at], is_in_capitals) <= 0.5, given[at]))
    if len(names) == 1 or _are_whole(names[first]):
        return _whole(
            sheet, first, any(heading_of(r[0].text) == Heading.TURNED for r in sheet.rows)
        )
    # A class or a town is shared by more children than a surname is.
    return Layout(
        (first, max((at for at in names if at != first), key=lambda at: len({*names[at]})))
    )


def _is_run_of_names(sheet: Sheet, names: dict[int, list[str]], columns_of_given: int) -> bool:
    """Whether the separator stands between children, and not between the parts of one name."""
    is_typed, is_tabbed = sheet.separator == ", ", sheet.separator in "\t|"
    rows = [row for row in sheet.rows if any(cell.kind == CellKind.NAME for cell in row)]
    others = [cell for row in rows for at, cell in enumerate(row) if cell.text and at not in names]
    has_data = sum(cell.kind != CellKind.NAME for cell in others) > len(rows) / 2
    has_strays = any(cell.kind == CellKind.NAME for cell in others)
    every = [name for column in names.values() for name in column]
    if columns_of_given > 1 or any(several(name) != [name] for name in every):
        return is_typed or not has_data
    if has_data or len(names) == 1:
        return not has_data and has_strays and (is_typed or len({*map(len, rows)}) > 1)
    if len(rows) == 1 or all(name.upper() == name.lower() for name in every):
        return not (is_tabbed and len(names) == 2)
    is_too_wide = has_strays or len(names) > 2 if is_typed else len(names) > 3 and not is_tabbed
    return is_too_wide or all(map(_are_whole, names.values()))


def _whole(sheet: Sheet, column: int, is_headed_so: bool) -> Layout:
    names = [name for name in _names(sheet, column) if " " in name and "," not in name]
    begins, ends = _share(names, is_given_name), _share(names, _ends_with_given_name)
    ends_so = bool(sheet.header) and len(names) > 1 and ends >= MANY and begins < ends / 3
    has_capitals = sum(map(bool, map(surname_in_capitals, names))) > len(_names(sheet, column)) / 2
    return Layout(
        (column,), ends_so or has_capitals or (is_headed_so and begins <= max(ends, MANY))
    )


def _are_whole(names: Sequence[str]) -> bool:
    """As "Ann Lee" and "Lee, Ann" are, and "María José" is not."""
    return _share(names, lambda n: "," in n or (" " in n and not _ends_with_given_name(n))) > 0.6


def _ends_with_given_name(name: str) -> bool:
    return is_given_name(name.rpartition(" ")[2])


def _names(sheet: Sheet, column: int) -> list[str]:
    return [cell.name for cell in sheet.columns[column] if cell.kind == CellKind.NAME]


def _share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, cells)) / max(1, len(cells))


class Entry(NamedTuple):
    name: str  # in full
    kind: CellKind  # only a NAME comes ticked
    note: str = ""  # what stood beside the name, and is left out


def entries(sheet: Sheet, layout: Layout) -> list[Entry]:
    if not layout.columns:
        sheet, layout = _one_column(sheet), Layout((0,))
    # With no header to vouch for it, an odd cell in a column of names is a note.
    strict = () if sheet.header else (layout.columns[0], *name_columns(sheet))
    roles = [
        at for at in range(len(sheet.columns)) if at not in layout.columns and _is_role(sheet, at)
    ]
    found = []
    for row in sheet.rows:
        chosen = [at for at in layout.columns if at < len(row)] if row[1:] else [0]
        odd = [
            at
            for at in chosen
            if at in strict and row[at].kind not in (CellKind.NAME, CellKind.STAFF)
        ]
        parts = [row[at] for at in chosen if row[at].name and at not in odd]
        if not parts or chosen[0] in odd or [part.kind for part in parts] == [CellKind.TITLE]:
            found.append(Entry(", ".join(cell.text for cell in row if cell.text), CellKind.OTHER))
            continue
        is_staff = any(part.kind == CellKind.STAFF for part in parts)
        is_staff |= any(names_staff(row[at].text) for at in roles if at < len(row))
        note = " ".join(row[at].text if at in odd else row[at].note for at in chosen).strip()
        found.append(
            Entry(_name(parts, layout), CellKind.STAFF if is_staff else CellKind.NAME, note)
        )
    names = iter(softened([each.name for each in found if each.kind != CellKind.OTHER]))
    return [
        each if each.kind == CellKind.OTHER else each._replace(name=next(names)) for each in found
    ]


def _one_column(sheet: Sheet) -> Sheet:
    rows: list[Row] = []
    for row in sheet.rows:
        texts = [cell.text for cell in row if cell.text]
        if not all(text.count(",") == 1 for text in texts):  # as in "Lee, Ann; Ray, Ben"
            texts = [part for text in texts for part in re.split("[,;]", text) if part.strip()]
        is_title = [cell.kind for cell in row] == [CellKind.TITLE]
        texts = [part for text in texts for part in several(text.strip())]
        if len(rows) + len(texts) > MOST_ROWS:
            raise TooMuch
        rows += [row] if is_title else [[cell] for cell in read_row(texts)]
    return Sheet(rows)


def _name(parts: Row, layout: Layout) -> str:
    first, *rest = (part.name for part in parts)
    if not rest:
        return turned(first) if layout.is_turned or "," in first else first
    is_east_asian = EAST_ASIAN.fullmatch(first + rest[0])  # and so said with the surname first
    return " ".join([*rest, first] if is_east_asian else [first, *rest])


def _is_role(sheet: Sheet, at: int) -> bool:
    """Not a column of parents' jobs, nor one that gives every child their teacher."""
    texts = [cell.text for cell in sheet.columns[at]]
    if not sheet.header:
        return not all(map(names_staff, texts))
    heading = set(words_of("".join(sheet.header[at : at + 1]))) - FILLER - {"user", "member"}
    has_pupils = any(text.casefold() in PUPIL for text in texts)
    return has_pupils or (bool(heading) and heading <= ROLE)
