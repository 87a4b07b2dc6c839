"""From pasted text to pupils' names, in every way that it could be meant."""

from collections.abc import Sequence
from itertools import takewhile

from .bare import Row, rows_of_names
from .cells import lines_of
from .guessing import best_reading
from .headed import people_under_headers
from .listing import Leftovers, Listing, Person, Reading
from .naming import fitted, full_names, is_in_capitals

Readings = dict[Reading, list[Person]]  # the best guess first


def read_list(text: str) -> Listing:
    lines, leftovers = lines_of(text), Leftovers()
    people = people_under_headers(lines, leftovers)
    if people is not None:
        readings = _one_a_row(people)
    else:
        rows = rows_of_names(lines, leftovers)
        if all(len(row.cells) == 1 for row in rows):
            readings = _one_a_row([Person(row.cells[0]) for row in rows])
        else:
            readings = _several_a_row(rows, leftovers)
    in_full = {reading: full_names(each) for reading, each in readings.items()}
    names = {reading: list(map(fitted, each)) for reading, each in in_full.items()}
    return Listing(names, leftovers, in_full)


def _one_a_row(people: list[Person]) -> Readings:
    """Only the order within a name can be in doubt: "Lee, Ann", or "LEE Ann"."""
    in_capitals = [_surname_in_capitals(person) for person in people]
    if sum(map(bool, in_capitals)) <= len(people) / 2:
        in_capitals = [None] * len(people)
    turned = [
        _surname_before_comma(person) or other or person
        for person, other in zip(people, in_capitals, strict=True)
    ]
    if turned == people:
        return {Reading.FIRST_LAST: people}
    as_written = [Person(person.name.replace(",", " "), person.surname) for person in people]
    return {Reading.LAST_FIRST: turned, Reading.FIRST_LAST: as_written}


def _surname_before_comma(person: Person) -> Person | None:
    surname, _, name = person.name.partition(",")
    return Person(name.strip(), surname) if name and not person.surname else None


def _surname_in_capitals(person: Person) -> Person | None:
    words = person.name.split()
    surname = " ".join(takewhile(str.isupper, words))
    name = person.name[len(surname) :].strip()
    is_turned = name[:1].isupper() and is_in_capitals(surname) and not person.surname
    return Person(name, surname) if is_turned else None


def _several_a_row(rows: Sequence[Row], leftovers: Leftovers) -> Readings:
    guess = best_reading(rows)
    readings = {Reading.EACH: [Person(cell) for row in rows for cell in row.cells]}
    widest = max(rows, key=lambda row: len(row.cells)).cells
    if guess == Reading.EACH and (
        any(row.is_sentence for row in rows) or len(widest) > (2 if len(rows) == 1 else 3)
    ):
        return readings
    # After a first name and a surname, a third cell is more likely a parent or a town.
    most = 2 if guess != Reading.EACH else 3
    if len(widest) > most:
        leftovers.skipped += [cell for row in rows for cell in row.cells[most:]]
    kept = [row.cells[:most] for row in rows]
    readings[Reading.FIRST_LAST] = [Person(first, " ".join(rest)) for first, *rest in kept]
    readings[Reading.LAST_FIRST] = [
        Person(" ".join(rest), last) if rest else Person(last) for last, *rest in kept
    ]
    return {guess: readings[guess]} | readings
