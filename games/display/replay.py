"""A finished game at any of its moves, on the real table."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import rules
from games.models import Exit, Kind, Status, turn_log
from games.queries.tables.table import Table
from games.rules import EventKind

from . import ending, narration, pieces
from .context import dealt_context
from .facts import facts_of
from .replay_marks import marks_of, wild_dots
from .viewer import Perspective, Viewer, Words


class Step(NamedTuple):
    name: str
    address: str
    word: str
    label: str


def replay_context(
    final: Table, record: Mapping[str, Any], viewer: Viewer, move: int, *, reveal: bool
) -> dict[str, Any]:
    """`move` counts the moves made so far, and is kept within the game."""
    final = final.translated()
    game = rules.Record.from_json(record)
    history = list(rules.positions(game.options, game.seed, game.first, game.moves))
    last = len(history) - 1
    move = min(max(move, 0), last)
    state, events = history[move]
    table = final if move == last else _in_mid_game(final)
    table = table._replace(version=move, view=state.view, log=_log(history[: move + 1]))

    front = next(iter(viewer.players(table)), table.players[0])
    words = Words(tuple(p.name for p in table.players), viewer.language, None, viewer.ace_as_one)
    me = Perspective((), table.players[front.seat], None, words)
    parts = pieces.pieces_of(table, me)
    parts["state"] = pieces.state(table._replace(setup=final.setup), viewer.language)
    story = narration.say_move(events, words) if move else _("The cards are dealt.")
    told = ending.headline(table, words) if move == last else story
    parts["prompt"] = pieces.prompt_line(told, is_mine=move == last)
    if reveal:
        parts |= pieces.peeks(state.view, rules.revealed_layouts(state), viewer.language)
        parts["hand_end"] = pieces.NO_HAND_END

    deals = [
        number
        for number, (_state, happened) in enumerate(history)
        if any(event.kind in (EventKind.DEALT, EventKind.NEW_LAYOUT) for event in happened)
    ]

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
        "wild_dots": wild_dots(history),
        "deals": deals,
        "deal": max(number for number in deals if number <= move),
    }


def _in_mid_game(table: Table) -> Table:
    players = tuple(
        p._replace(place=None, rating_change=None, is_away=False, exit=Exit.STAYED, won=False)
        for p in table.players
    )
    setup = table.setup._replace(status=Status.PLAYING, kind=Kind.HOSTED.value)
    return table._replace(setup=setup, players=players)


def _log(history: list[tuple[rules.State, tuple[rules.Event, ...]]]) -> str:
    log, oldest = "", history[-1][0].view.turns - turn_log.KEPT_TURNS
    for (before, _earlier), (_after, events) in pairwise(history):
        if before.view.turns >= oldest:
            log = turn_log.append(log, before.view.turns, events)
    return log
