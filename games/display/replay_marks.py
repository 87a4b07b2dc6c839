"""Where a game's moments go along the replay's slider, in percent of its length."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .facts import Fact

# Marks are kept a finger apart, which is a larger share of a shorter slider: see its CSS.
GAPS = {"short": 33, "medium": 20, "long": 12}
MOST_WILDS = 24  # any more would be a smear


class Mark(NamedTuple):
    fact: Fact
    address: str
    foot: str  # on the slider, at its move
    head: str  # its picture, which may have made way for another


def marks_of(
    facts: Sequence[Fact], last: int, address: Callable[[int], str]
) -> dict[str, list[Mark]]:
    """In order of play, for each length of slider."""
    facts = sorted(facts, key=lambda fact: fact.move)
    feet = [100 * fact.move / last for fact in facts]
    return {
        length: [
            Mark(fact, address(fact.move), _percent(foot), _percent(head))
            for fact, foot, head in zip(facts, feet, spread(feet, gap), strict=True)
        ]
        for length, gap in GAPS.items()
    }


def spread(places: Sequence[float], gap: float) -> list[float]:
    """Sorted places, moved to be `gap` apart and clear of both ends.

    >>> spread([0, 50, 50], 20), spread([95, 100], 20)
    ([5.0, 40.0, 60.0], [75.0, 95.0])
    """
    rightwards = _pushed_on(places, gap)
    leftwards = [100 - at for at in _pushed_on([100 - at for at in places][::-1], gap)][::-1]
    return [(right + left) / 2 for right, left in zip(rightwards, leftwards, strict=True)]


def _pushed_on(places: Sequence[float], gap: float) -> list[float]:
    moved: list[float] = []
    for place in places:
        moved.append(max(place, moved[-1] + gap if moved else gap / 4))
    return [min(at, 100 - gap / 4 - gap * n) for n, at in enumerate(reversed(moved))][::-1]


def wild_dots(moves: Sequence[int], last: int) -> list[str]:
    if len(moves) > MOST_WILDS:
        return []
    return [_percent(100 * move / last) for move in moves]


def _percent(share: float) -> str:
    return f"{share:.1f}%"
