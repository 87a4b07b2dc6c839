"""A sitting travels in the form and the address, and the rules play it through each time."""

import re
from collections.abc import Callable

from django.http import QueryDict
from django.utils.translation import gettext as _

from games import rules
from games.errors import BadInput
from games.puzzles import SIZES, Puzzle, Sitting, play
from games.puzzles.sitting import spots_in, written
from games.rules.moves import illegal_because
from games.words.reasons import say_reason

_COUNT = "[0-9]{0,3}"
_TOOLS: dict[str, Callable[[Sitting], Sitting]] = {
    "undo": Sitting.undone,
    "again": Sitting.restarted,
    "hint": Sitting.hinted,
}
_SHAPES = {
    "size": "|".join(["", *map(str, SIZES)]),
    "moves": "([0-9]{1,2}(-[0-9]{1,2}){0,29})?",
    "hints": _COUNT,
    "undos": _COUNT,
    "hint": "(on)?",
    "on_time": "(on)?",
    "move": "(place [0-9]{1,2})?",
    "tool": "|".join(["", *_TOOLS]),
}


class Garbled(BadInput):
    def __init__(self) -> None:
        super().__init__(_("Those moves do not fit this puzzle. Open it again from the start."))


def checked(sent: QueryDict) -> dict[str, str]:
    """Every field, empty if it was left out."""
    fields = {name: str(sent.get(name, "")) for name in _SHAPES}
    if not all(re.fullmatch(_SHAPES[name], value) for name, value in fields.items()):
        raise Garbled
    return fields


def sitting_after(puzzle: Puzzle, fields: dict[str, str]) -> Sitting:
    """With the move made, or the tool used, that the fields ask for."""
    try:
        attempt = play(puzzle, spots_in(fields["moves"]))._replace(events=())
    except rules.IllegalMove:
        raise Garbled from None
    hints, undos = int(fields["hints"] or 0), int(fields["undos"] or 0)
    sitting = Sitting(attempt, hints, undos, bool(fields["hint"]) and not attempt.is_cleared)
    if move := fields["move"]:
        if reason := illegal_because(attempt.view, move):
            raise BadInput(say_reason(reason))
        return sitting.placed(int(move.removeprefix("place ")))
    return _TOOLS[fields["tool"]](sitting) if fields["tool"] else sitting


def fields_of(sitting: Sitting) -> dict[str, str]:
    taken = {"hints": sitting.hints, "undos": sitting.undos, "hint": sitting.shows_hint and "on"}
    counted = {name: str(value) for name, value in taken.items() if value}
    return {"moves": written(sitting.attempt.spots), **counted}
