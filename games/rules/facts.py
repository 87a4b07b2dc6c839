"""What is worth telling about a game, kept up move by move. It follows from public views alone."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .events import Event, EventKind
from .options import HAND
from .state import PublicView, State


class Facts(NamedTuple):
    """A moment is a move's number, from 1. Plain tuples are by seat."""

    moves: int
    turn_began: int  # the moment of this turn's first placed card
    chain: int  # the most cards placed in one turn
    chain_began: int  # the first and last cards of the first chain that long
    chain_ended: int
    first_wild: int
    winner: int  # the seat that filled its last layout, or -1
    has_chain: tuple[int, ...]  # 1 for each seat that made a chain that long
    behind: tuple[int, ...]  # the most that it has been: see `_behind`
    behind_at: tuple[int, ...]
    wilds: tuple[int, ...]  # drawn or turned up

    @classmethod
    def at_the_deal(cls, seats: int) -> "Facts":
        none = (0,) * seats
        return cls(0, 0, 0, 0, 0, 0, -1, none, none, none, none)

    @classmethod
    def of(cls, history: Iterable[tuple[State, Sequence[Event]]], seats: int) -> "Facts":
        """Of a whole game, as `positions` gives it."""
        facts = cls.at_the_deal(seats)
        for (before, _earlier), (after, events) in pairwise(history):
            facts = facts.after(before.view, events, after.view)
        return facts

    def after(self, before: PublicView, events: Sequence[Event], view: PublicView) -> "Facts":
        facts = self._replace(moves=self.moves + 1)
        for event in events:
            if event.kind == EventKind.PLACED:
                facts = facts._with_chain(event.seat, before.chain + 1)
            elif event.kind == EventKind.WON:
                facts = facts._replace(winner=event.seat)
            if is_new_wild(event, before):
                wilds = _with(facts.wilds, event.seat, facts.wilds[event.seat] + 1)
                facts = facts._replace(wilds=wilds, first_wild=facts.first_wild or facts.moves)
        if view.layouts != before.layouts:
            for seat, gap in enumerate(_behind(view)):
                if gap > facts.behind[seat]:
                    facts = facts._replace(
                        behind=_with(facts.behind, seat, gap),
                        behind_at=_with(facts.behind_at, seat, facts.moves),
                    )
        return facts

    def _with_chain(self, seat: int, length: int) -> "Facts":
        facts = self._replace(turn_began=self.moves) if length == 1 else self
        if length > facts.chain:
            facts = facts._replace(
                chain=length,
                chain_began=facts.turn_began,
                chain_ended=facts.moves,
                has_chain=(0,) * len(facts.has_chain),
            )
        if length == facts.chain:
            facts = facts._replace(has_chain=_with(facts.has_chain, seat, 1))
        return facts

    def to_text(self) -> str:
        """
        >>> Facts.at_the_deal(2).to_text()
        '0 0 0 0 0 0 -1 0 0 0 0 0 0 0 0'
        """
        numbers = (*self[:_SINGLE], *self.has_chain, *self.behind, *self.behind_at, *self.wilds)
        return " ".join(map(str, numbers))

    @classmethod
    def from_text(cls, text: str, seats: int) -> "Facts | None":
        """None for anything but what `to_text` gave at a table of this size."""
        try:
            numbers = tuple(map(int, text.split()))
        except ValueError:
            return None
        if len(numbers) != _SINGLE + (len(cls._fields) - _SINGLE) * seats:
            return None
        by_seat = (numbers[at : at + seats] for at in range(_SINGLE, len(numbers), seats))
        return cls._make((*numbers[:_SINGLE], *by_seat))


_SINGLE = Facts._fields.index("has_chain")  # the fields before it are one number each


def is_new_wild(event: Event, before: PublicView) -> bool:
    """Whether a wild came to light. One that is freed, taken or stolen was face up already."""
    if event.kind == EventKind.DREW:
        return event.card in before.options.wild_cards
    if event.kind == EventKind.PLACED and event.spot:
        was_hidden = before.layouts[event.seat][event.spot - 1] is None
        return was_hidden and event.uncovered in before.options.wild_cards
    return False


def _behind(view: PublicView) -> list[int]:
    """How far each seat trails: by face-down cards in one hand, and by hands in a match.

    A lead that was given as a head start is not counted.
    """
    is_hand = view.options.length == HAND
    to_go = [layout.count(None) for layout in view.layouts] if is_hand else view.sizes
    seats = list(zip(to_go, view.options.spots, strict=True))
    return [
        max([left - their_left - max(0, dealt - their_dealt) for their_left, their_dealt in seats])
        for left, dealt in seats
    ]


def _with(items: tuple[int, ...], index: int, item: int) -> tuple[int, ...]:
    return (*items[:index], item, *items[index + 1 :])
