"""What a count of first taps can be said to show, and when it is too small to say anything."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.card_sets.catalogue import PLAIN, CardSet
from games.card_sets.faces import Face
from games.models.counting import TRASH

NUMBERS = range(1, 11)
ENOUGH_TRIES = 5
# A class's grid makes over 300 comparisons, so the usual 1 in 20 would strew it with false arrows.
CHANCE = 0.01
MIX_UP_TIMES = 2
MIX_UP_SHARE = 0.25


class Share(NamedTuple):
    right: int = 0
    tries: int = 0

    @property
    def percent(self) -> int | None:
        """None for too few tries. 0 and 100 are never the result of rounding."""
        if self.tries < ENOUGH_TRIES:
            return None
        rounded = (200 * self.right + self.tries) // (2 * self.tries)
        return min(max(rounded, 1), 99) if 0 < self.right < self.tries else rounded


class Change(StrEnum):
    UNKNOWN = ""  # one of the two periods has too few tries
    UNCLEAR = "unclear"
    UP = "up"
    DOWN = "down"


class Figure(NamedTuple):
    now: Share
    before: Share = Share()
    change: Change = Change.UNKNOWN


class MixUp(NamedTuple):
    question: str  # the card's, if it asked one. Otherwise it showed the number, or a picture of it
    number: str  # the right spot's label
    tapped: str  # empty for the trash
    times: int
    tries: int


class Taps:
    """One child's first taps over some days."""

    def __init__(self) -> None:
        self._counts: dict[tuple[CardSet, int, int, int], int] = defaultdict(int)
        self.by_level: dict[tuple[CardSet, str], int] = defaultdict(int)

    def add(
        self, cards: CardSet, level: str, number: int, face: int, tapped: int, times: int = 1
    ) -> None:
        if times and number in NUMBERS:
            self._counts[cards, number, face, tapped] += times
            self.by_level[cards, level] += times

    @property
    def main_level(self) -> tuple[CardSet, str]:
        """The set and the help of most of them."""
        ranked = sorted(self.by_level, key=lambda one: (-self.by_level[one], one[0].key, one[1]))
        return ranked[0] if ranked else (PLAIN, "")

    @property
    def missed(self) -> list[tuple[int, Face]]:
        """Each with its number, the most missed first."""
        wrong: Counter[tuple[int, Face]] = Counter()
        for (cards, number, face, tapped), times in self._counts.items():
            if tapped != number:
                wrong[number, cards.face(number, face)] += times
        return sorted(wrong, key=lambda card: (-wrong[card], card[0]))

    def instead_of(self, number: int) -> Counter[int]:
        wrong: Counter[int] = Counter()
        for (_cards, asked, _face, tapped), times in self._counts.items():
            if asked == number != tapped:
                wrong[tapped] += times
        return wrong

    def shares(self) -> list[Share]:
        """One for each spot, then one for them all."""
        right, tries = [0] * len(NUMBERS), [0] * len(NUMBERS)
        for (_cards, number, _face, tapped), times in self._counts.items():
            tries[number - 1] += times
            right[number - 1] += times * (tapped == number)
        return [*map(Share, right, tries), Share(sum(right), sum(tries))]

    def mix_ups(self) -> list[MixUp]:
        """The wrong taps that look like habits, the most frequent first."""
        asked: dict[tuple[Face | None, int, tuple[object, ...]], dict[int, int]] = {}
        sets = {}
        for (cards, number, place, tapped), times in self._counts.items():
            face = cards.face(number, place)
            taps = asked.setdefault((None if face.shows_answer else face, number, cards.values), {})
            taps[tapped], sets[cards.values] = taps.get(tapped, 0) + times, cards
        habits = [
            MixUp(
                question.text if question else "",
                sets[spots].labels[number - 1],
                "" if tapped == TRASH else sets[spots].labels[tapped - 1],
                times,
                sum(taps.values()),
            )
            for (question, number, spots), taps in asked.items()
            for tapped, times in taps.items()
            if tapped != number and times >= max(MIX_UP_TIMES, MIX_UP_SHARE * sum(taps.values()))
        ]
        return sorted(habits, key=lambda habit: (-habit.times, habit.tries, habit))


def pooled(shares: Sequence[Share]) -> Share:
    return Share(sum(share.right for share in shares), sum(share.tries for share in shares))


def compared(now: Share, before: Share) -> Figure:
    if now.percent is None or before.percent is None:
        return Figure(now, before)
    if now.percent == before.percent or chance_of(now, before) >= CHANCE:
        return Figure(now, before, Change.UNCLEAR)
    return Figure(now, before, Change.UP if now.percent > before.percent else Change.DOWN)


def together(figures: Sequence[Figure]) -> Figure:
    """Several children's. It is no change if all that differs is who played the most."""
    whole = compared(
        pooled([each.now for each in figures]), pooled([each.before for each in figures])
    )
    if whole.change in (Change.UP, Change.DOWN) and whole.change != _within_children(figures):
        return whole._replace(change=Change.UNCLEAR)
    return whole


def chance_of(now: Share, before: Share) -> float:
    """Fisher's exact test: twice the chance of a gap at least this wide in this direction."""
    if now.right * before.tries < before.right * now.tries:
        now, before = before, now
    right, tries = pooled([now, before])
    all_ways = _log_ways(tries, now.tries)
    tail = 0.0
    for count in range(now.right, min(right, now.tries) + 1):
        ways = _log_ways(right, count) + _log_ways(tries - right, now.tries - count)
        tail += (term := math.exp(ways - all_ways))
        if term <= tail * 1e-9:
            break
    return min(1.0, 2 * tail)


def _log_ways(among: int, chosen: int) -> float:
    return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)


def _within_children(figures: Iterable[Figure]) -> Change:
    """The Cochran-Mantel-Haenszel test, which compares each child only with themselves."""
    gain = variance = 0.0
    for now, before, _change in figures:
        if now.tries and before.tries:
            right, tries = pooled([now, before])
            gain += now.right - now.tries * right / tries
            variance += now.tries * before.tries * right * (tries - right) / tries**2 / (tries - 1)
    if not variance or math.erfc((abs(gain) - 0.5) / math.sqrt(2 * variance)) >= CHANCE:
        return Change.UNCLEAR
    return Change.UP if gain > 0 else Change.DOWN
