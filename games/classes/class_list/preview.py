"""What a pasted list would add, for the teacher to check."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.accounts.names import MAX_NAME_LENGTH
from games.models import Membership
from games.people.services.children import childs_name
from games.tools.errors import BadInput

from .cells import CellKind
from .columns import Entry, Layout, entries, guess_layout, name_columns
from .names import are_there, cut, fitted, told_apart, turned, typed_names
from .sheet import MOST_ROWS, Sheet, TooMuch, read_sheet

# The buttons with which a teacher says where a list's names are. Each sends a whole layout.


SAMPLES = 3
EACH = "each"


class Button(NamedTuple):
    value: str
    is_pressed: bool


class Column(NamedTuple):
    number: int
    heading: str
    samples: list[str]
    first: Button
    last: Button


class Chooser:
    def __init__(self, sheet: Sheet, asked_for: str) -> None:
        self._sheet, self._guess = sheet, guess_layout(sheet)
        self.layout = _parsed(asked_for, len(sheet.columns)) or self._guess
        self.value = _written(self.layout)
        self.columns = self._columns()
        self.turn = self._turn()
        may_be_run = self.columns and not sheet.header
        self.each = Button(EACH, not self.layout.columns) if may_be_run else None

    @property
    def has_whole_names(self) -> bool:
        return len(self.layout.columns) == 1

    def _turn(self) -> Button | None:
        """Only where it would change a name."""
        columns, is_turned = self.layout
        cells = self._sheet.columns[columns[0]] if len(columns) == 1 else ()
        names = (cell.name for cell in cells if cell.kind == CellKind.NAME and "," not in cell.name)
        if any(turned(name) != name for name in names):
            return Button(_written(Layout(columns, not is_turned)), is_turned)
        return None

    def _columns(self) -> list[Column]:
        """The guessed ones lead, so that a phone shows them. A plain list has none to choose."""
        sheet = self._sheet
        rows = [row for row in sheet.rows if row[1:] and any(c.kind == CellKind.NAME for c in row)]
        samples = {
            at: [row[at].text for row in rows if at < len(row) and row[at].text][:SAMPLES]
            for at in (*self._guess.columns, *range(len(sheet.columns)))
        }
        shown = [at for at in samples if any(map(str.isalpha, "".join(samples[at])))]
        is_one_run = not self._guess.columns and len(rows) == 1 and len(shown) > 2
        if len(shown) < 2 or is_one_run:
            return []
        first, lasts = self.layout.columns[:1], self.layout.columns[1:]
        spare = [*name_columns(sheet), *shown]
        return [
            Column(
                at + 1,
                "".join(sheet.header[at : at + 1]),
                samples[at],
                Button(_written(self._with_first(at)), at in first),
                Button(_written(self._with_last(at, spare)), at in lasts),
            )
            for at in shown
        ]

    def _with_first(self, at: int) -> Layout:
        first, lasts = self.layout.columns[:1], self.layout.columns[1:]
        return self.layout if at in first else Layout((at, *(first if at in lasts else lasts)))

    def _with_last(self, at: int, spare: list[int]) -> Layout:
        """Pressing it again leaves the surname out."""
        others = [column for column in self.layout.columns if column != at]
        if at in self.layout.columns[1:]:
            return Layout(tuple(others))
        return Layout((next(column for column in (*others, *spare) if column != at), at))


def _written(layout: Layout) -> str:
    return ("-".join(map(str, layout.columns)) or EACH) + "-turned" * layout.is_turned


def _parsed(text: str, width: int) -> Layout | None:
    if not re.fullmatch(rf"{EACH}|[0-9]{{1,3}}(-[0-9]{{1,3}}){{0,2}}(-turned)?", text):
        return None
    columns = tuple(map(int, re.findall("[0-9]+", text)))
    return Layout(columns, text.endswith("turned")) if all(at < width for at in columns) else None


@dataclass
class Row:
    index: int
    name: str
    is_ticked: bool
    is_there: bool = False
    numbered: str = ""  # what a namesake will be called
    in_full: str = ""  # as it was pasted, however long
    skipped: str = ""  # the text that was taken for no child
    is_staff: bool = False
    note: str = ""  # what stood beside the name
    error: str = ""

    def check(self) -> None:
        try:
            childs_name(self.name)
        except BadInput as error:
            self.error = str(error)


class Preview:
    def __init__(self, text: str, layout: str, members: Sequence[Membership]) -> None:
        try:
            sheet = read_sheet(text)
            self.chooser = Chooser(sheet, layout)
            found = entries(sheet, self.chooser.layout)
        except TooMuch:
            message = _("That is too much text. Paste only the columns with the names.")
            raise BadInput(message) from None
        self.seen = max(each.pk for each in members)
        self.rows = _rows(
            [each for each in found if each.kind == CellKind.NAME], typed_names(members)
        )
        for entry in dict.fromkeys(each for each in found if each.kind != CellKind.NAME):
            is_staff = entry.kind == CellKind.STAFF
            name = fitted(entry.name) if is_staff else cut(entry.name, MAX_NAME_LENGTH)
            self.rows.append(
                Row(len(self.rows), name, False, skipped=entry.name, is_staff=is_staff)
            )

    @property
    def children(self) -> list[Row]:
        return [row for row in self.rows if not row.skipped]

    @property
    def skipped(self) -> list[Row]:
        return [row for row in self.rows if row.skipped]

    @property
    def ticked(self) -> int:
        return sum(row.is_ticked for row in self.rows)

    @property
    def already_there(self) -> int:
        return sum(row.is_there for row in self.rows)

    def keep_edits(self, names: Sequence[str], ticked: Collection[str]) -> None:
        """For a form that comes back with a refusal."""
        if len(names) != len(self.rows):
            self.rows = [Row(index, name, True) for index, name in enumerate(names[:MOST_ROWS])]
        for row, name in zip(self.rows, names, strict=False):
            if name != row.name:
                row.name, row.numbered, row.is_there = name, "", False
            row.is_ticked, row.error = str(row.index) in ticked, ""
            if row.is_ticked:
                row.check()


def _rows(found: Sequence[Entry], present: Sequence[str]) -> list[Row]:
    names = [fitted(entry.name) for entry in found]
    rows: list[Row] = []
    for entry, name, is_there in zip(found, names, are_there(names, present), strict=True):
        row = Row(len(rows), name, False, is_there, in_full=entry.name, note=entry.note)
        row.check()
        row.is_ticked = not (is_there or row.error)
        rows.append(row)
    new = [row for row in rows if row.is_ticked]
    for row, name in zip(new, told_apart([row.name for row in new], present), strict=True):
        row.numbered = name if name != row.name else ""
    return rows
