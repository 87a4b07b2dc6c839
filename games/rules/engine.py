"""Deals a game and advances it. Both are pure: a state goes in, a new one comes out."""

from typing import TypeVar

from .cards import STEAL, Card, is_seed, shuffle
from .errors import IllegalMove, InvalidOptions
from .events import Event, EventKind
from .moves import DISCARD, TAKE, why_illegal
from .options import BICYCLE, HAND, Options
from .state import HandEnd, Layout, PublicView, State

_T = TypeVar("_T")


def new_game(options: Options, seed: str, first: int = 0) -> State:
    """
    >>> from games.rules import legal_moves
    >>> state = new_game(Options("classic", (10, 10), "hand", ("J",)), "0" * 64)
    >>> state.view.stock, legal_moves(state)
    (32, ('draw',))
    """
    if not is_seed(seed):
        raise InvalidOptions("The seed must be 64 lower-case hex digits.")
    seats = len(options.spots)
    if type(first) is not int or not 0 <= first < seats:
        raise InvalidOptions(f"The first seat must be a number from 0 to {seats - 1}.")
    undealt = PublicView(
        options, (), options.spots, 0, (), first, None, False, 0, 0, 0, (0,) * seats, *[None] * 3
    )
    draft = _Draft(State(undealt, seed, 0, (), ()))
    draft.deal(first)
    return draft.state()


def apply(state: State, move: str) -> tuple[State, tuple[Event, ...]]:
    """Make a move for the seat whose turn it is, or raise IllegalMove with the reason."""
    reason = why_illegal(state.view, move)
    if reason is not None:
        raise IllegalMove(reason)
    draft = _Draft(state)
    card = state.view.held
    if card is None:
        draft.take() if move == TAKE else draft.draw()
    elif move == DISCARD:
        draft.throw_away(card)
        draft.end_turn()
    elif card == STEAL:
        _, victim, spot = move.split()
        draft.steal(int(victim), int(spot))
    else:
        draft.place(card, int(move.removeprefix("place ")))
    return draft.state(), tuple(draft.events)


def _with(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _with_card(
    layouts: tuple[Layout, ...], seat: int, spot: int, card: Card | None
) -> tuple[Layout, ...]:
    return _with(layouts, seat, _with(layouts[seat], spot - 1, card))


class _Draft:
    """A scratch copy of a state, changed by one legal move and then frozen."""

    def __init__(self, state: State) -> None:
        view, self.seed, self.shuffles, self.stock, self.face_down = state
        self.options = view.options
        self.layouts = view.layouts
        self.sizes = view.sizes
        self.discard = view.discard
        self.turn = view.turn
        self.hand = view.hand
        self.turns = view.turns
        self.chain = view.chain
        self.longest_chains = view.longest_chains
        self.finisher = view.finisher
        self.held: Card | None = None
        self.must_play = False
        self.hand_end: HandEnd | None = None
        self.winner: int | None = None
        self.events: list[Event] = []

    def state(self) -> State:
        view = PublicView(
            self.options,
            self.layouts,
            self.sizes,
            len(self.stock),
            self.discard,
            self.turn,
            self.held,
            self.must_play,
            self.hand,
            self.turns,
            self.chain,
            self.longest_chains,
            self.finisher,
            self.hand_end,
            self.winner,
        )
        return State(view, self.seed, self.shuffles, self.stock, self.face_down)

    def deal(self, first: int) -> None:
        self._shuffle_into_stock(self.options.deck())
        self.face_down = tuple(self._off_stock(size) for size in self.sizes)
        self.layouts = tuple((None,) * size for size in self.sizes)
        self.discard = self._off_stock(1) if self.options.upcard else ()
        self.turn = first
        self.hand += 1
        self.finisher = None
        self.events.append(Event(EventKind.DEALT, first))

    def draw(self) -> None:
        (self.held,) = self._off_stock(1)
        self.events.append(Event(EventKind.DREW, self.turn, self.held))

    def take(self) -> None:
        self.held, self.discard = self.discard[-1], self.discard[:-1]
        self.must_play = True
        self.events.append(Event(EventKind.TOOK, self.turn, self.held))

    def steal(self, victim: int, spot: int) -> None:
        self.held = self.layouts[victim][spot - 1]
        self.must_play = True
        self.events.append(Event(EventKind.STOLE, self.turn, self.held, spot, victim=victim))
        self.layouts = _with_card(self.layouts, victim, spot, None)
        self.face_down = _with_card(self.face_down, victim, spot, self._off_stock(1)[0])
        self.throw_away(STEAL)

    def place(self, card: Card, spot: int) -> None:
        seat = self.turn
        uncovered = self.layouts[seat][spot - 1] or self.face_down[seat][spot - 1]
        assert uncovered is not None
        self.layouts = _with_card(self.layouts, seat, spot, card)
        self.face_down = _with_card(self.face_down, seat, spot, None)
        self.chain += 1
        if self.chain > self.longest_chains[seat]:
            self.longest_chains = _with(self.longest_chains, seat, self.chain)
        self.events.append(Event(EventKind.PLACED, seat, card, spot, uncovered))
        if None in self.layouts[seat]:
            self.held = uncovered
        else:
            self.throw_away(uncovered)
            self._layout_is_full()

    def throw_away(self, card: Card) -> None:
        self.discard += (card,)
        self.events.append(Event(EventKind.DISCARDED, self.turn, card))

    def end_turn(self) -> None:
        self.turns += 1
        self.chain = 0
        self.turn = (self.turn + 1) % len(self.sizes)
        if self.turn == self.finisher:
            self._next_hand(self.turn)

    def _layout_is_full(self) -> None:
        seat = self.turn
        self.sizes = _with(self.sizes, seat, self.sizes[seat] - 1)
        self.events.append(Event(EventKind.FILLED, seat))
        if self.options.length == HAND or self.sizes[seat] == 0:
            self.winner = seat
            self.turns += 1
            self.events.append(Event(EventKind.WON, seat))
        elif self.options.edition == BICYCLE:
            self._new_layout(seat)
            self.end_turn()
        elif self.options.last_turn:
            if self.finisher is None:
                self.finisher = seat
            self.end_turn()
        else:
            self.end_turn()
            self._next_hand(seat)

    def _new_layout(self, seat: int) -> None:
        self.discard = (*filter(None, self.layouts[seat]), *self.discard)
        self.face_down = _with(self.face_down, seat, self._off_stock(self.sizes[seat]))
        self.layouts = _with(self.layouts, seat, (None,) * self.sizes[seat])
        self.events.append(Event(EventKind.NEW_LAYOUT, seat))

    def _next_hand(self, winner: int) -> None:
        self.hand_end = HandEnd(winner, self.layouts)
        self.deal(winner)

    def _off_stock(self, count: int) -> tuple[Card, ...]:
        cards, self.stock = self.stock[:count], self.stock[count:]
        if len(cards) == count:
            return cards
        shuffled = len(self.discard) - (self.options.edition != BICYCLE)
        self._shuffle_into_stock(self.discard[:shuffled])
        self.discard = self.discard[shuffled:]
        self.events.append(Event(EventKind.RESHUFFLED, self.turn))
        return cards + self._off_stock(count - len(cards))

    def _shuffle_into_stock(self, cards: tuple[Card, ...]) -> None:
        self.stock = shuffle(cards, self.seed, self.shuffles)
        self.shuffles += 1
