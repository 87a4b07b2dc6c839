"""A finished game at any of its moves, on the real table."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import rules
from games.models import Exit, Kind, Status
from games.tables.queries.records import History
from games.tables.queries.table import Table

from . import narration, pieces, result
from .context import dealt_context
from .result import Fact, facts_of
from .viewer import Perspective, Viewer, Words

# Where a game's moments go along the replay's slider, in percent of its length.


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


class Step(NamedTuple):
    name: str
    address: str
    word: str
    label: str


def replay_context(
    final: Table, history: History, viewer: Viewer, move: int, *, reveal: bool
) -> dict[str, Any]:
    """`move` counts the moves made so far, and is kept within the game."""
    final = final.translated()
    last = len(history.moves)
    move = min(max(move, 0), last)
    state, events, log = history.at(move)
    table = final if move == last else _in_mid_game(final)
    table = table._replace(version=move, view=state.view, log=log)

    front = next(iter(viewer.players(table)), table.players[0])
    words = Words(tuple(p.name for p in table.players), viewer.language, None, viewer.ace_as_one)
    me = Perspective((), table.players[front.seat], None, words)
    parts = pieces.pieces_of(table, me)
    parts["state"] = pieces.state(table._replace(setup=final.setup), viewer.language)
    story = narration.say_move(events, words) if move else _("The cards are dealt.")
    told = result.headline(table, words) if move == last else story
    parts["prompt"] = pieces.prompt_line(told, is_mine=move == last)
    if reveal:
        parts |= pieces.peeks(state.view, rules.revealed_layouts(state), viewer.language)
        parts["hand_end"] = pieces.NO_HAND_END

    def address(to: int) -> str:
        query = {"move": str(to)} | ({"reveal": "on"} if reveal else {})
        return reverse("table:replay", args=[final.setup.code], query=query)

    facts = facts_of(final.setup, final.players)
    return dealt_context(table, viewer._replace(user_id=None), me, parts) | {
        "pieces": parts,
        "move": move,
        "last": last,
        "reveal": reveal,
        "here": address(move),
        "steps_back": [
            Step("first", address(0), pgettext("move", "First"), _("First move")),
            Step(
                "previous",
                address(max(move - 1, 0)),
                pgettext("move", "Previous"),
                _("Previous move"),
            ),
        ],
        "steps_on": [
            Step("next", address(min(move + 1, last)), pgettext("move", "Next"), _("Next move")),
            Step("last", address(last), pgettext("move", "Last"), _("Last move")),
        ],
        "final": final,
        "facts": facts,
        "marks": marks_of(facts, last, address),
        "wild_dots": wild_dots(history.wilds, last),
        "deals": history.deals,
        "deal": max(number for number in history.deals if number <= move),
    }


def _in_mid_game(table: Table) -> Table:
    players = tuple(
        p._replace(place=None, rating_change=None, is_away=False, exit=Exit.STAYED, won=False)
        for p in table.players
    )
    setup = table.setup._replace(status=Status.PLAYING, kind=Kind.HOSTED.value)
    return table._replace(setup=setup, players=players)
