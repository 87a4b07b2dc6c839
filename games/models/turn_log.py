"""The text in Game.log: the events of the last few turns.

One line a turn, `number|move|move…`; a move is events joined by `;`, and an event is its fields
joined by `,`. A move only appends, so a late one costs no more than an early one.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.rules import Event, EventKind

KEPT_TURNS = 14
TIMED_OUT = "clock"


class Turn(NamedTuple):
    number: int
    timed_out: bool
    moves: tuple[tuple[Event, ...], ...]


def append(log: str, turn: int, events: Iterable[Event], *, timed_out: bool = False) -> str:
    move = ";".join(",".join(["" if f is None else str(f) for f in event]) for event in events)
    lines = log.splitlines()[-KEPT_TURNS:]
    if not lines or not lines[-1].startswith(f"{turn}|"):
        lines.append(str(turn))
    lines[-1] += f"|{TIMED_OUT}|{move}" if timed_out else f"|{move}"
    return "\n".join(lines)


def read_turn(line: str) -> Turn:
    number, *moves = line.split("|")
    events = tuple(_read_move(move) for move in moves if move != TIMED_OUT)
    return Turn(int(number), TIMED_OUT in moves, events)


def last_move(log: str) -> tuple[Event, ...]:
    return _read_move(log.rpartition("|")[2]) if log else ()


@lru_cache(maxsize=1024)
def _read_move(move: str) -> tuple[Event, ...]:
    return tuple(_read_event(event) for event in move.split(";"))


def _read_event(text: str) -> Event:
    kind, seat, card, spot, uncovered, victim = text.split(",")
    return Event(
        EventKind(kind),
        int(seat),
        card or None,
        int(spot) if spot else None,
        uncovered or None,
        int(victim) if victim else None,
    )
