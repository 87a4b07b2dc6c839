"""What a pasted list would add, for the teacher to check."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.names import MAX_NAME_LENGTH
from games.errors import BadInput
from games.models import Membership
from games.queries.classes.namesakes import are_there, told_apart, typed_names
from games.queries.classes.pasted.listing import Reading
from games.queries.classes.pasted.naming import cut
from games.queries.classes.pasted.reader import read_list
from games.services.people.children import childs_name
from games.words import Text

MOST_CHARACTERS = 20_000  # in any script, this fits in a request's body
MOST_ROWS = 400  # each is two fields, and Django reads 1,000

_READINGS = {
    Reading.EACH: gettext_lazy("Each name is a child"),
    Reading.FIRST_LAST: gettext_lazy("First name, then surname"),
    Reading.LAST_FIRST: gettext_lazy("Surname, then first name"),
}


@dataclass
class Row:
    index: int
    name: str
    is_ticked: bool
    is_there: bool = False
    numbered: str = ""  # what a namesake will be called
    in_full: str = ""  # as it was pasted, however long
    skipped: str = ""  # the text that was taken for no child
    error: str = ""

    def check(self) -> None:
        try:
            childs_name(self.name)
        except BadInput as error:
            self.error = str(error)


class Choice(NamedTuple):
    reading: Reading
    label: Text
    examples: list[str]


class Preview:
    def __init__(self, text: str, asked_for: str, members: Sequence[Membership]) -> None:
        if len(text) > MOST_CHARACTERS:
            raise BadInput(_("That is too much text. Paste only the columns with the names."))
        listing = read_list(text)
        self.reading = Reading(asked_for) if asked_for in listing.readings else listing.guess
        self.choices = [
            Choice(reading, _READINGS[reading], names[:2])
            for reading, names in listing.readings.items()
            if len(listing.readings) > 1
        ]
        self.header = list(dict.fromkeys(listing.leftovers.header))
        self.columns = list(dict.fromkeys(listing.leftovers.columns))
        self.seen = max(each.pk for each in members)
        self.rows = _rows(listing.readings[self.reading], typed_names(members))
        for row, in_full in zip(self.rows, listing.in_full[self.reading], strict=True):
            row.in_full = in_full
        names = {row.name for row in self.rows}
        for text in dict.fromkeys(listing.leftovers.skipped):
            if text not in names:
                name = cut(text, MAX_NAME_LENGTH)
                self.rows.append(Row(len(self.rows), name, is_ticked=False, skipped=text))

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

    def require_fit_to_show(self) -> None:
        if not self.rows:
            raise BadInput(_("Type or paste some names first."))
        if len(self.rows) > MOST_ROWS:
            raise BadInput(_("That is too much text. Paste only the columns with the names."))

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


def _rows(names: Sequence[str], present: Sequence[str]) -> list[Row]:
    if len(names) > MOST_ROWS:  # it will be refused, so only their number matters
        return [Row(index, name, True) for index, name in enumerate(names)]
    rows: list[Row] = []
    for name, is_there in zip(names, are_there(names, present), strict=True):
        row = Row(len(rows), name, is_ticked=False, is_there=is_there)
        row.check()
        row.is_ticked = not (is_there or row.error)
        rows.append(row)
    new = [row for row in rows if row.is_ticked]
    for row, name in zip(new, told_apart([row.name for row in new], present), strict=True):
        row.numbered = name if name != row.name else ""
    return rows
