"""What a club calls its members, so that no two look the same."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from games.accounts.models import User
from games.accounts.names import name_key


def names_in_club(members: Sequence[User]) -> dict[int, str]:
    """By user id, in the reader's language. For members' eyes only."""
    names = {member.pk: member.familiar_name for member in members}
    for namesakes in _namesakes(members, names):
        if len({member.household_id for member in namesakes}) > 1:
            for member in namesakes:
                if guardian := next((m for m in members if m.pk == member.guardian_id), None):
                    names[member.pk] += f" ({guardian.familiar_name})"
    taken = set(map(name_key, names.values()))
    for namesakes in _namesakes(members, names):
        # An account keeps its name, so that no guest can pass for it.
        for member in sorted(namesakes, key=lambda member: (member.is_guest, member.pk))[1:]:
            numbered = (f"{names[member.pk]} ({number})" for number in count(2))
            names[member.pk] = next(name for name in numbered if name_key(name) not in taken)
            taken.add(name_key(names[member.pk]))
    return names


def _namesakes(members: Sequence[User], names: dict[int, str]) -> list[list[User]]:
    groups = defaultdict(list)
    for member in members:
        groups[name_key(names[member.pk])].append(member)
    return [group for group in groups.values() if len(group) > 1]
