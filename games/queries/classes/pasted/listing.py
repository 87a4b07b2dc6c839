"""What a pasted list was understood to say."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Reading(StrEnum):
    """What "Ann, Ben" means."""

    EACH = "each"  # two children
    FIRST_LAST = "first-last"  # Ann Ben
    LAST_FIRST = "last-first"  # Ben Ann


class Person(NamedTuple):
    name: str  # the first name, or all of a name that came in one piece
    surname: str = ""


@dataclass
class Leftovers:
    skipped: list[str] = field(default_factory=list)  # titles, and whatever else was no child
    header: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # the heading or first value of each


class Listing(NamedTuple):
    readings: dict[Reading, list[str]]  # the names by each, the best guess first
    leftovers: Leftovers
    in_full: dict[Reading, list[str]]  # the same names, before any was shortened

    @property
    def guess(self) -> Reading:
        return next(iter(self.readings))

    @property
    def names(self) -> list[str]:
        return self.readings[self.guess]
