"""A finished game at any of its moves, on the real table."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import rules
from games.models import Exit, Kind, Status
from games.queries.tables.history import History
from games.queries.tables.table import Table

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
    told = ending.headline(table, words) if move == last else story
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
