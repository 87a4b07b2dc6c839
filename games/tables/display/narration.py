"""What happened, in whole sentences, as HTML."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from django.utils.safestring import SafeString

from games.models import turn_log
from games.rules import Event, EventKind
from games.words.sentences import fill, joined, listed

from .viewer import Words

_MILESTONES = (EventKind.FILLED, EventKind.DEALT, EventKind.WON)


def together(seats: Sequence[int], words: Words) -> SafeString:
    ordered = sorted(seats, key=lambda seat: seat != words.you)
    return SafeString(listed([words.name(seat) for seat in ordered]))


def say_move(events: Sequence[Event], words: Words) -> SafeString:
    """One move in full, for a screen reader."""
    return joined([_say(event, words, _actor(event, words)) for event in events])


@lru_cache(maxsize=2048)
def say_turn(line: str, words: Words) -> SafeString:
    """One line of the turn log."""
    _ = words.gettext
    turn = turn_log.read_turn(line)
    events = [event for move in turn.moves for event in move]
    actor = _actor(events[0], words)
    told: list[str] = []
    if turn.timed_out:
        late = _("%(name)s ran out of time.") if actor else _("You ran out of time.")
        # Translators: it stands for a player's name, at the start of a sentence.
        actor, told = _("The computer"), [fill(late, name=actor)]
    if any(event.kind == EventKind.STOLE for event in events):
        told += _step_by_step(events, words, actor)
    else:
        told.append(_story(events, words, actor))
    return joined(
        [*told, *(_say(e, words, _actor(e, words)) for e in events if e.kind in _MILESTONES)]
    )


def recap(log: str, words: Words, front: int, turns_done: int) -> SafeString:
    """What the others have done since the front seat's last turn, as briefly as it can be said."""
    told: list[str] = []
    for line in reversed(log.splitlines()):
        if int(line.partition("|")[0]) >= turns_done:
            continue
        seat = int(line.split(",", 2)[1])
        # The turn that ended a hand, and all before it, belong to cards that have gone.
        if f"{EventKind.DEALT}," in line or seat == front or len(told) == len(words.names) - 1:
            break
        told.insert(0, say_turn(line, words) if len(words.names) == 2 else _gist(line, words))
    return joined(told)


def _actor(event: Event, words: Words) -> str:
    """Empty for "you"."""
    return "" if event.seat == words.you else words.name(event.seat)


def _filled(events: Sequence[Event], words: Words) -> list[str]:
    return [words.spot(event.spot) for event in events if event.kind == EventKind.PLACED]


@lru_cache(maxsize=512)
def _gist(line: str, words: Words) -> str:
    """Always of another player's turn."""
    _ = words.gettext
    events = [event for move in turn_log.read_turn(line).moves for event in move]
    name, spots = words.name(events[0].seat), _filled(events, words)
    thefts = [_theft(event, words, name) for event in events if event.kind == EventKind.STOLE]
    if not spots:
        return joined([*thefts, fill(_("%(name)s missed."), name=name)])
    # Translators: the spots are numbers, such as "7 and 3". Keep it very short.
    filled = words.ngettext("%(name)s filled %(spots)s.", "%(name)s filled %(spots)s.", len(spots))
    return joined([*thefts, fill(filled, name=name, spots=listed(spots))])


def _story(events: Sequence[Event], words: Words, name: str) -> str:
    """A turn with no Steal, as far as it has gone, in one sentence."""
    _ = words.gettext
    first, spots = events[0], _filled(events, words)
    if first.kind == EventKind.RESHUFFLED:
        first = events[1]
    trashed = next((event.card for event in events if event.kind == EventKind.DISCARDED), None)
    if not spots and not trashed:
        return _say(first, words, name)
    if not spots:
        message = (
            _("%(name)s drew %(a_card)s, then trashed it.")
            if name
            else _("You drew %(a_card)s, then trashed it.")
        )
    elif first.kind == EventKind.DREW:
        message = _drew_and_filled(words, bool(name), len(spots), bool(trashed))
    else:
        message = _took_and_filled(words, bool(name), len(spots), bool(trashed))
    last = words.card(trashed).get("a_card")
    card = words.card(first.card, is_placed=bool(spots))
    return fill(message, name=name, spots=listed(spots or [""]), last=last, **card)


def _drew_and_filled(words: Words, is_named: bool, count: int, has_ended: bool) -> str:
    if has_ended and is_named:
        return words.ngettext(
            "%(name)s drew %(a_card)s, filled spot %(spots)s, then trashed %(last)s.",
            "%(name)s drew %(a_card)s, filled spots %(spots)s, then trashed %(last)s.",
            count,
        )
    if has_ended:
        return words.ngettext(
            "You drew %(a_card)s, filled spot %(spots)s, then trashed %(last)s.",
            "You drew %(a_card)s, filled spots %(spots)s, then trashed %(last)s.",
            count,
        )
    if is_named:
        return words.ngettext(
            "%(name)s drew %(a_card)s, then filled spot %(spots)s.",
            "%(name)s drew %(a_card)s, then filled spots %(spots)s.",
            count,
        )
    return words.ngettext(
        "You drew %(a_card)s, then filled spot %(spots)s.",
        "You drew %(a_card)s, then filled spots %(spots)s.",
        count,
    )


def _took_and_filled(words: Words, is_named: bool, count: int, has_ended: bool) -> str:
    if has_ended and is_named:
        return words.ngettext(
            "%(name)s took %(the_card)s from the trash, filled spot %(spots)s, "
            "then trashed %(last)s.",
            "%(name)s took %(the_card)s from the trash, filled spots %(spots)s, "
            "then trashed %(last)s.",
            count,
        )
    if has_ended:
        return words.ngettext(
            "You took %(the_card)s from the trash, filled spot %(spots)s, then trashed %(last)s.",
            "You took %(the_card)s from the trash, filled spots %(spots)s, then trashed %(last)s.",
            count,
        )
    if is_named:
        return words.ngettext(
            "%(name)s took %(the_card)s from the trash, then filled spot %(spots)s.",
            "%(name)s took %(the_card)s from the trash, then filled spots %(spots)s.",
            count,
        )
    return words.ngettext(
        "You took %(the_card)s from the trash, then filled spot %(spots)s.",
        "You took %(the_card)s from the trash, then filled spots %(spots)s.",
        count,
    )


def _only_filled(words: Words, is_named: bool, count: int) -> str:
    if is_named:
        return words.ngettext(
            "%(name)s filled spot %(spots)s.", "%(name)s filled spots %(spots)s.", count
        )
    return words.ngettext("You filled spot %(spots)s.", "You filled spots %(spots)s.", count)


def _step_by_step(events: Sequence[Event], words: Words, name: str) -> Iterator[str]:
    """Steals come in any number and order, so each step of such a turn is a sentence."""
    steps = [event for event in events if event.kind != EventKind.RESHUFFLED]
    before = None
    for kind, group in groupby(steps, key=lambda event: event.kind):
        run = list(group)
        if kind == EventKind.PLACED:
            yield fill(
                _only_filled(words, bool(name), len(run)),
                name=name,
                spots=listed(_filled(run, words)),
            )
        elif kind in (EventKind.DREW, EventKind.TOOK, EventKind.STOLE) or (
            kind == EventKind.DISCARDED and before != EventKind.STOLE
        ):
            yield _say(run[0], words, name)
        before = kind


def _theft(event: Event, words: Words, name: str) -> str:
    _ = words.gettext
    assert event.victim is not None
    if not name:
        message = _("You stole %(a_card)s from %(victim)s.")
    elif event.victim == words.you:
        message = _("%(name)s stole %(a_card)s from you.")
    else:
        message = _("%(name)s stole %(a_card)s from %(victim)s.")
    return fill(message, name=name, victim=words.name(event.victim), **words.card(event.card))


def _say(event: Event, words: Words, name: str) -> str:
    _ = words.gettext
    match event.kind:
        case EventKind.DREW:
            message = _("%(name)s drew %(a_card)s.") if name else _("You drew %(a_card)s.")
        case EventKind.TOOK if name:
            message = _("%(name)s took %(the_card)s from the trash.")
        case EventKind.TOOK:
            message = _("You took %(the_card)s from the trash.")
        case EventKind.PLACED if name:
            message = _("%(name)s filled spot %(spot)s and found %(a_card)s.")
        case EventKind.PLACED:
            message = _("You filled spot %(spot)s and found %(a_card)s.")
        case EventKind.STOLE:
            return _theft(event, words, name)
        case EventKind.DISCARDED if name:
            message = _("%(name)s trashed %(the_card)s.")
        case EventKind.DISCARDED:
            message = _("You trashed %(the_card)s.")
        case EventKind.RESHUFFLED:
            message = _("The trash was shuffled into a new deck.")
        case EventKind.FILLED:
            message = _("Every spot is filled!")
        case EventKind.NEW_LAYOUT if name:
            message = _("%(name)s got a smaller layout.")
        case EventKind.NEW_LAYOUT:
            message = _("You got a smaller layout.")
        case EventKind.DEALT:
            message = _("%(name)s won the hand.") if name else _("You won the hand.")
        case EventKind.WON:
            message = _("That is the game.")
    card = words.card(event.uncovered or event.card)
    return fill(message, name=name, spot=words.spot(event.spot), **card)
