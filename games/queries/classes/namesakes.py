"""Telling children with one name apart, and knowing one who is in the club already."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from games.accounts.names import MAX_NAME_LENGTH, name_key
from games.models import Membership

from .pasted.naming import cut


def typed_names(memberships: Iterable[Membership]) -> list[str]:
    """Of those who could be on a class list. An account is a grown-up."""
    return [each.user.nickname for each in memberships if each.user.is_guest and each.user.nickname]


def are_there(names: Sequence[str], present: Sequence[str]) -> list[bool]:
    """For each name. Someone present answers to one only, and "Mia (2)" answers to "Mia"."""
    unclaimed = list(map(name_key, present))
    numbers = {int(found[1]) for key in unclaimed if (found := re.search(r" \((\d+)\)$", key))}

    def claim(*spellings: str) -> bool:
        key = next((key for key in map(name_key, spellings) if key in unclaimed), None)
        if key is not None:
            unclaimed.remove(key)
        return key is not None

    exact = [claim(name) for name in names]
    return [
        is_there or claim(*(_numbered(name, number) for number in sorted(numbers)))
        for name, is_there in zip(names, exact, strict=True)
    ]


def told_apart(names: Sequence[str], present: Sequence[str]) -> list[str]:
    """The second Mia is "Mia (2)", as the club's page would call her."""
    taken, wanted = set(map(name_key, present)), set(map(name_key, names))
    distinct = []
    for name in names:
        free = name
        if name_key(name) in taken:
            numbered = (_numbered(name, number) for number in count(2))
            free = next(each for each in numbered if name_key(each) not in taken | wanted)
        taken.add(name_key(free))
        distinct.append(free)
    return distinct


def shared_name(name: str) -> str:
    """Equal for namesakes."""
    return re.sub(r" \(\d+\)$", "", name_key(name))


def _numbered(name: str, number: int) -> str:
    ending = f" ({number})"
    return cut(name, MAX_NAME_LENGTH - len(ending)) + ending
