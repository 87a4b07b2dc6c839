"""What happened, in words."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from games.models import turn_log
from games.rules import Event, EventKind
from games.rules.cards import STEAL

from .words import Words


def listed(items: Sequence[object]) -> str:
    """
    >>> listed([7]), listed([7, 3, 1])
    ('7', '7, 3 and 1')
    """
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def together(seats: Sequence[int], words: Words) -> str:
    """At the start of a sentence: "You and Ann"."""
    return listed([words.name(seat) for seat in sorted(seats, key=lambda seat: seat != words.you)])


def say_move(events: Sequence[Event], words: Words) -> str:
    """One move in full, for a screen reader."""
    return " ".join([sentence for event in events if (sentence := _say(event, words))])


@lru_cache(maxsize=512)
def say_turn(line: str, words: Words) -> str:
    """One line of the turn log."""
    turn = turn_log.read_turn(line)
    events = [event for move in turn.moves for event in move]
    actor = words.name(events[0].seat)
    if turn.timed_out:
        actor = f"{actor} ran out of time, and the computer"
    *steps, last = _steps(events, words)
    story = f"{actor} {', '.join(steps)}{', then ' if steps else ''}{last}."
    return " ".join([story, *(_say(e, words) for e in events if e.kind in _MILESTONES)])


def recap(log: str, words: Words, front: int, turns_done: int) -> str:
    """What the others have done since the front seat's last turn, as briefly as it can be said."""
    told: list[str] = []
    for line in reversed(log.splitlines()):
        if int(line.partition("|")[0]) >= turns_done:
            continue
        seat, gist = _gist(line, words)
        # The turn that ended a hand, and all before it, belong to cards that have gone.
        if f"{EventKind.DEALT}," in line or seat == front or len(told) == len(words.names) - 1:
            break
        told.insert(0, say_turn(line, words) if len(words.names) == 2 else gist)
    return " ".join(told)


_MILESTONES = (EventKind.FILLED, EventKind.DEALT, EventKind.WON)


@lru_cache(maxsize=512)
def _gist(line: str, words: Words) -> tuple[int, str]:
    events = [event for move in turn_log.read_turn(line).moves for event in move]
    filled = [event.spot for event in events if event.kind == EventKind.PLACED]
    deeds = [_theft(event, words) for event in events if event.kind == EventKind.STOLE]
    deeds.append(f"filled {listed(filled)}" if filled else "missed")
    return events[0].seat, f"{words.name(events[0].seat)} {', '.join(deeds)}."


def _steps(events: Sequence[Event], words: Words) -> Iterator[str]:
    filled: list[int | None] = []
    for event, following in zip(events, [*events[1:], None], strict=True):
        if event.kind == EventKind.PLACED:
            filled.append(event.spot)
            if following is None or following.kind != EventKind.PLACED:
                yield f"filled spot{'s' if len(filled) > 1 else ''} {listed(filled)}"
                filled = []
        elif event.kind == EventKind.DREW:
            yield f"drew {words.a_card(event.card or '')}"
        elif event.kind == EventKind.TOOK:
            yield f"took the {words.card(event.card or '')} from the trash"
        elif event.kind == EventKind.STOLE:
            yield _theft(event, words)
        elif event.kind == EventKind.DISCARDED and not _is_spent_steal(event, events):
            yield "trashed it" if len(events) == 2 else f"trashed {words.a_card(event.card or '')}"


def _is_spent_steal(discard: Event, events: Sequence[Event]) -> bool:
    return discard.card == STEAL and any(event.kind == EventKind.STOLE for event in events)


def _theft(event: Event, words: Words) -> str:
    assert event.victim is not None
    return f"stole {words.whose(event.victim)} {words.card(event.card or '')}"


def _say(event: Event, words: Words) -> str:
    name, card = words.name(event.seat), event.card or ""
    match event.kind:
        case EventKind.DREW:
            return f"{name} drew {words.a_card(card)}."
        case EventKind.TOOK:
            return f"{name} took the {words.card(card)} from the trash."
        case EventKind.PLACED:
            return (
                f"{name} filled spot {event.spot} and found {words.a_card(event.uncovered or '')}."
            )
        case EventKind.STOLE:
            return f"{name} {_theft(event, words)}."
        case EventKind.DISCARDED:
            return f"{name} trashed the {words.card(card)}."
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
