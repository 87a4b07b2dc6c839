"""A position, split into what everybody knows and what nobody may."""

from typing import NamedTuple

from .cards import Card
from .options import Options

# One seat's spots, spot 1 first.
Layout = tuple[Card | None, ...]


class HandEnd(NamedTuple):
    """How the hand before this deal ended."""

    winner: int
    layouts: tuple[Layout, ...]


class PublicView(NamedTuple):
    """All that anyone at the table knows. It has no place for a hidden card or the seed."""

    options: Options
    layouts: tuple[Layout, ...]  # None where face down
    sizes: tuple[int, ...]  # each seat's size; it drops the moment the layout is full
    stock: int
    discard: tuple[Card, ...]  # bottom first
    turn: int
    held: Card | None
    must_play: bool  # the held card was just taken or stolen
    hand: int  # deals so far
    turns: int  # turns completed
    chain: int  # cards placed in this turn
    longest_chains: tuple[int, ...]
    finisher: int | None  # whose full layout started the last turns
    hand_end: HandEnd | None  # set from a new deal until its first move
    winner: int | None


class State(NamedTuple):
    """The whole game. Only the engine and storage should hold one."""

    view: PublicView
    seed: str
    shuffles: int
    stock: tuple[Card, ...]  # top first
    face_down: tuple[Layout, ...]  # None where face up

    def __repr__(self) -> str:
        # Keeps the secrets out of logs and tracebacks.
        return f"State({self.view!r}, ...)"


def public_view(state: State) -> PublicView:
    return state.view
