"""What happened, in words. `names` are by seat."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from games.models import turn_log
from games.rules import Event, EventKind
from games.rules.cards import STEAL, a_card, card_name

from .viewer import YOU

Names = tuple[str, ...]


def possessive(name: str) -> str:
    return "your" if name == YOU else f"{name}’s"


def listed(items: Sequence[object]) -> str:
    """
    >>> listed([7]), listed([7, 3, 1])
    ('7', '7, 3 and 1')
    """
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def say_move(events: Sequence[Event], names: Names) -> str:
    """One move in full, for a screen reader."""
    return " ".join([sentence for event in events if (sentence := _say(event, names))])


@lru_cache(maxsize=512)
def say_turn(line: str, names: Names) -> str:
    """One line of the turn log."""
    turn = turn_log.read_turn(line)
    events = [event for move in turn.moves for event in move]
    actor = names[events[0].seat]
    if turn.timed_out:
        actor = f"{actor} ran out of time, and the computer"
    *steps, last = _steps(events, names)
    story = f"{actor} {', '.join(steps)}{', then ' if steps else ''}{last}."
    return " ".join([story, *(_say(e, names) for e in events if e.kind in _MILESTONES)])


def recap(log: str, names: Names, front: int, turns_done: int) -> str:
    """What the others have done since the front seat's last turn, as briefly as it can be said."""
    told: list[str] = []
    for line in reversed(log.splitlines()):
        if int(line.partition("|")[0]) >= turns_done:
            continue
        seat, gist = _gist(line, names)
        if seat == front or len(told) == len(names) - 1:
            break
        told.insert(0, say_turn(line, names) if len(names) == 2 else gist)
    return " ".join(told)


_MILESTONES = (EventKind.FILLED, EventKind.DEALT, EventKind.WON)


@lru_cache(maxsize=512)
def _gist(line: str, names: Names) -> tuple[int, str]:
    events = [event for move in turn_log.read_turn(line).moves for event in move]
    filled = [event.spot for event in events if event.kind == EventKind.PLACED]
    deeds = [_theft(event, names) for event in events if event.kind == EventKind.STOLE]
    deeds.append(f"filled {listed(filled)}" if filled else "missed")
    return events[0].seat, f"{names[events[0].seat]} {', '.join(deeds)}."


def _steps(events: Sequence[Event], names: Names) -> Iterator[str]:
    filled: list[int | None] = []
    for event, following in zip(events, [*events[1:], None], strict=True):
        if event.kind == EventKind.PLACED:
            filled.append(event.spot)
            if following is None or following.kind != EventKind.PLACED:
                yield f"filled spot{'s' if len(filled) > 1 else ''} {listed(filled)}"
                filled = []
        elif event.kind == EventKind.DREW:
            yield f"drew {a_card(event.card or '')}"
        elif event.kind == EventKind.TOOK:
            yield f"took the {card_name(event.card or '')} from the trash"
        elif event.kind == EventKind.STOLE:
            yield _theft(event, names)
        elif event.kind == EventKind.DISCARDED and not _is_spent_steal(event, events):
            yield "trashed it" if len(events) == 2 else f"trashed {a_card(event.card or '')}"


def _is_spent_steal(discard: Event, events: Sequence[Event]) -> bool:
    return discard.card == STEAL and any(event.kind == EventKind.STOLE for event in events)


def _theft(event: Event, names: Names) -> str:
    assert event.victim is not None
    return f"stole {possessive(names[event.victim])} {card_name(event.card or '')}"


def _say(event: Event, names: Names) -> str:
    name, card = names[event.seat], event.card or ""
    match event.kind:
        case EventKind.DREW:
            return f"{name} drew {a_card(card)}."
        case EventKind.TOOK:
            return f"{name} took the {card_name(card)} from the trash."
        case EventKind.PLACED:
            return f"{name} filled spot {event.spot} and found {a_card(event.uncovered or '')}."
        case EventKind.STOLE:
            return f"{name} {_theft(event, names)}."
        case EventKind.DISCARDED:
            return f"{name} trashed the {card_name(card)}."
        case EventKind.RESHUFFLED:
            return "The trash was shuffled into a new deck."
        case EventKind.FILLED:
            return "Every spot is filled!"
        case EventKind.NEW_LAYOUT:
            return f"{name} got a smaller layout."
        case EventKind.DEALT:
            return f"{name} won the hand."
        case EventKind.WON:
            return "That is the game."
