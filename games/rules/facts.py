"""What is worth telling about a game, kept up move by move. It follows from public views alone."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from .events import Event, EventKind
from .moves import unusable_because
from .options import HAND
from .state import PublicView, State


class Facts(NamedTuple):
    """A moment is a move's number, from 1. Plain tuples are by seat."""

    moves: int
    turn_began: int  # the moment of this turn's first placed card
    first_wild: int
    winner: int  # the seat that filled its last layout, or -1
    turn_has_steal: int  # these two are 0 or 1, and end by telling how the game was won
    last_was_wild: int  # of the cards that were placed
    chains: tuple[int, ...]  # the most cards placed in one turn
    chains_began: tuple[int, ...]  # the first and last cards of its first chain that long
    chains_ended: tuple[int, ...]
    behind: tuple[int, ...]  # the most that it has been: see `_behind`
    behind_at: tuple[int, ...]
    wilds: tuple[int, ...]  # drawn or turned up
    freed: tuple[int, ...]  # wilds that it got back, by playing the real card
    turns: tuple[int, ...]  # begun
    taken: tuple[int, ...]  # cards from the discard pile
    passed_over: tuple[int, ...]  # cards that it could have used, and left or threw away

    @classmethod
    def at_the_deal(cls, seats: int) -> "Facts":
        return cls._make((0, 0, 0, -1, 0, 0, *[(0,) * seats] * (len(cls._fields) - _SINGLE)))

    @classmethod
    def of(cls, history: Iterable[tuple[State, Sequence[Event]]], seats: int) -> "Facts":
        """Of a whole game, as `positions` gives it."""
        facts = cls.at_the_deal(seats)
        for (before, _earlier), (after, events) in pairwise(history):
            facts = facts.after(before.view, events, after.view)
        return facts

    @property
    def first_longest(self) -> int:
        """The seat that was first to make the game's longest chain."""
        return min(range(len(self.chains)), key=lambda n: (-self.chains[n], self.chains_ended[n]))

    def after(self, before: PublicView, events: Sequence[Event], view: PublicView) -> "Facts":
        facts = self._replace(moves=self.moves + 1)
        if _passes_over(before, events):
            facts = facts._count("passed_over", before.turn)
        for event in events:
            facts = facts._with_event(event, before)
            if is_new_wild(event, before):
                facts = facts._count("wilds", event.seat, first_wild=self.first_wild or facts.moves)
        if view.layouts != before.layouts:
            for seat, gap in enumerate(_behind(view)):
                if gap > facts.behind[seat]:
                    facts = facts._replace(
                        behind=_with(facts.behind, seat, gap),
                        behind_at=_with(facts.behind_at, seat, facts.moves),
                    )
        return facts

    def _with_event(self, event: Event, before: PublicView) -> "Facts":
        match event.kind:
            case EventKind.DREW:
                return self._count("turns", event.seat, turn_has_steal=0)
            case EventKind.TOOK:
                facts = self._count("taken", event.seat)
                return facts._count("turns", event.seat, turn_has_steal=0)
            case EventKind.STOLE:
                return self._replace(turn_has_steal=1)
            case EventKind.PLACED:
                return self._with_placed(event, before)
            case EventKind.WON:
                return self._replace(winner=event.seat)
        return self

    def _with_placed(self, event: Event, before: PublicView) -> "Facts":
        seat, length = event.seat, before.chain + 1
        facts = self._replace(
            turn_began=self.moves if length == 1 else self.turn_began,
            last_was_wild=int(event.card in before.options.wild_cards),
        )
        if event.spot and before.layouts[seat][event.spot - 1]:
            facts = facts._count("freed", seat)
        if length > facts.chains[seat]:
            facts = facts._replace(
                chains=_with(facts.chains, seat, length),
                chains_began=_with(facts.chains_began, seat, facts.turn_began),
                chains_ended=_with(facts.chains_ended, seat, facts.moves),
            )
        return facts

    def _count(self, name: str, seat: int, **others: Any) -> "Facts":
        counts = getattr(self, name)
        others[name] = _with(counts, seat, counts[seat] + 1)
        return self._replace(**others)

    def to_text(self) -> str:
        """
        >>> Facts.at_the_deal(2).to_text()[:16]
        '0 0 0 -1 0 0 0 0'
        """
        by_seat: tuple[Any, ...] = self[_SINGLE:]
        return " ".join(map(str, chain(self[:_SINGLE], *by_seat)))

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


_SINGLE = Facts._fields.index("chains")  # the fields before it are one number each


def is_new_wild(event: Event, before: PublicView) -> bool:
    """Whether a wild came to light. One that is freed, taken or stolen was face up already."""
    if event.kind == EventKind.DREW:
        return event.card in before.options.wild_cards
    if event.kind == EventKind.PLACED and event.spot:
        was_hidden = before.layouts[event.seat][event.spot - 1] is None
        return was_hidden and event.uncovered in before.options.wild_cards
    return False


def _passes_over(before: PublicView, events: Sequence[Event]) -> bool:
    """Whether a move drew with a useful card on the discard pile, or declined the one in hand."""
    card = None
    if before.held is None and before.discard and events[0].kind != EventKind.TOOK:
        card = before.discard[-1]
    elif before.held and events[0].kind == EventKind.DISCARDED:
        card = before.held
    return card is not None and unusable_because(before, card) is None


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
