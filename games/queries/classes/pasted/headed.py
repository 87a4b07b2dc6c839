"""A table whose header says where the names are."""

from collections.abc import Sequence
from typing import NamedTuple

from .cells import cells_of, is_blank, name_in, separator_of
from .listing import Leftovers, Person
from .vocabulary import EAST_ASIAN, Heading, heading_of, is_given_name, is_title, words_of

Columns = dict[Heading, list[int]]


class Header(NamedTuple):
    separator: str
    cells: list[str]
    groups: list[Columns]  # more than one where lists stand side by side

    @property
    def unused(self) -> list[str]:
        used = {at for group in self.groups for columns in group.values() for at in columns}
        return [cell for at, cell in enumerate(self.cells) if cell and at not in used]


def header_in(line: str) -> Header | None:
    separator = separator_of(line)
    cells = cells_of(line, separator)
    if sum(map(bool, cells)) < 2 or any(map(is_given_name, cells)):
        return None
    groups: list[Columns] = [{}]
    seen: set[str] = set()
    for at, cell in enumerate(cells):
        if heading := heading_of(cell):
            if cell in seen:
                groups.append({})
                seen.clear()
            seen.add(cell)
            groups[-1].setdefault(heading, []).append(at)
    return Header(separator, cells, list(map(_needed, groups))) if groups[0] else None


def people_under_headers(lines: Sequence[str], leftovers: Leftovers) -> list[Person] | None:
    """None if there is no header. A later header takes over from an earlier one."""
    filled = [line for line in lines if not is_blank(line)]
    headers = list(map(header_in, filled))
    # On the last line, a lone heading more likely begins a list: "Names, Ann, Ben".
    if not any(headers[:-1]) and not any(each and len(each.groups[0]) > 1 for each in headers):
        return None
    people, header = [], None
    for line, new_header in zip(filled, headers, strict=True):
        if new_header:
            header = new_header
            leftovers.header += [cell for cell in header.cells if cell]
            leftovers.columns += header.unused
        elif header and (found := _people_in(line, header)):
            people += found
        else:
            leftovers.skipped.append(" ".join(filter(None, cells_of(line, separator_of(line)))))
    return people


def _needed(columns: Columns) -> Columns:
    if Heading.FIRST in columns and Heading.LAST in columns:
        return {Heading.FIRST: columns[Heading.FIRST][:1], Heading.LAST: columns[Heading.LAST]}
    whole = Heading.NAME if Heading.NAME in columns else Heading.PUPIL
    parts = {part: columns[part] for part in (Heading.FIRST, Heading.LAST) if part in columns}
    return parts | ({Heading.NAME: columns[whole][:1]} if whole in columns else {})


def _people_in(line: str, header: Header) -> list[Person]:
    cells = cells_of(line, header.separator)
    filled = [cell for cell in cells if name_in(cell)]
    if filled and all(is_title(name_in(cell)) for cell in filled):
        return []
    if len(cells) == len(filled) == 1:  # typed in under the table
        return [Person(name_in(cells[0]))]
    people = (_person(cells, columns) for columns in header.groups)
    return [person for person in people if person.name]


def _person(cells: Sequence[str], columns: Columns) -> Person:
    def under(heading: Heading) -> str:
        parts = (name_in(cells[at]) for at in columns.get(heading, []) if at < len(cells))
        return " ".join(filter(None, parts))

    first, last, name = under(Heading.FIRST), under(Heading.LAST), under(Heading.NAME)
    if set(words_of(name)) > set(words_of(first or last)):
        return Person(name)
    first, last = (first, last or name) if first else (name, last)
    if EAST_ASIAN.fullmatch(first + last):
        return Person(f"{last} {first}".strip())  # as it is said
    return Person(first, last) if first else Person(last)
