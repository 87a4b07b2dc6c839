"""Who sits with whom: pairs, and one three if the number is odd."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations

from games.queries.rounds.rounds import History

Group = tuple[int, ...]

# Each outweighs any amount of the ones below it.
BLOCKED = 10**14
MET_IN_THIS_CUP = 10**10
SCORE_GAP = 10**5
MET_BEFORE = 10
TRIES = 12  # fresh shuffles, for a small group that swaps alone leave with a repeat
TRIES_UP_TO = 12  # people


def groups(
    people: Sequence[int],
    history: History,
    *,
    scores: Mapping[int, int],
    met_in_cup: Collection[frozenset[int]],
    blocked: Collection[frozenset[int]],
    chance: random.Random,
) -> list[Group]:
    """The best scores come first. Nobody sits with someone whom they are kept apart from."""

    @cache
    def cost(group: Group) -> int:
        total = sum(history.threes[person] for person in group) if len(group) > 2 else 0
        for one, other in combinations(group, 2):
            pair = frozenset((one, other))
            total += BLOCKED * (pair in blocked) + MET_IN_THIS_CUP * (pair in met_in_cup)
            total += SCORE_GAP * (scores.get(one, 0) - scores.get(other, 0)) ** 2
            total += MET_BEFORE * history.meetings[pair]
        return total

    def attempt() -> list[Group]:
        order = sorted(chance.sample(people, len(people)), key=lambda one: -scores.get(one, 0))
        found = _in_order(order)
        is_better = True
        while is_better:
            is_better = False
            for a, b in combinations(range(len(found)), 2):
                if now := cost(found[a]) + cost(found[b]):
                    best = min(_regroupings(found[a], found[b]), key=lambda g: sum(map(cost, g)))
                    if sum(map(cost, best)) < now:
                        (found[a], found[b]), is_better = best, True
        return found

    attempts = (attempt() for _ in range(TRIES if len(people) <= TRIES_UP_TO else 1))
    found = min(attempts, key=lambda tables: sum(map(cost, tables)))
    found = [part for group in found for part in _without_blocks(group, blocked)]
    return sorted(found, key=lambda group: -max(scores.get(one, 0) for one in group))


def _in_order(people: Sequence[int]) -> list[Group]:
    found = [tuple(people[n : n + 2]) for n in range(0, len(people), 2)]
    if len(found) > 1 and len(found[-1]) == 1:
        found[-2:] = [found[-2] + found[-1]]
    return found


def _regroupings(one: Group, other: Group) -> Iterator[tuple[Group, Group]]:
    """Every way to share the same people between a table of each size."""
    people = sorted(one + other)
    for first in combinations(people, len(one)):
        yield first, tuple(person for person in people if person not in first)


def _without_blocks(group: Group, blocked: Collection[frozenset[int]]) -> list[Group]:
    """Where a block could not be seated around, someone is left to play a bot."""
    parts: list[Group] = []
    for person in group:
        fits = (n for n, part in enumerate(parts) if _may_join(person, part, blocked))
        if (n := next(fits, None)) is None:
            parts.append((person,))
        else:
            parts[n] += (person,)
    return parts


def _may_join(person: int, group: Group, blocked: Collection[frozenset[int]]) -> bool:
    return all(frozenset((person, other)) not in blocked for other in group)
