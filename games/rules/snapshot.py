"""A state as JSON values, for storage. A snapshot holds the secrets."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from .errors import RulesError
from .options import Options
from .state import HandEnd, Layout, PublicView, State

SNAPSHOT_FORMAT = 1


def to_snapshot(state: State) -> dict[str, Any]:
    return {
        "format": SNAPSHOT_FORMAT,
        "view": view_to_json(state.view),
        "seed": state.seed,
        "shuffles": state.shuffles,
        "stock": " ".join(state.stock),
        "face_down": state.face_down,
    }


def from_snapshot(data: Mapping[str, Any]) -> State:
    if data.get("format") != SNAPSHOT_FORMAT:
        raise RulesError(f"This release cannot read snapshot format {data.get('format')!r}.")
    return State(
        view_from_json(data["view"]),
        data["seed"],
        data["shuffles"],
        _cards(data["stock"]),
        _layouts(data["face_down"]),
    )


def view_to_json(view: PublicView) -> dict[str, Any]:
    return view._asdict() | {"options": view.options.to_json(), "discard": " ".join(view.discard)}


def view_from_json(data: Mapping[str, Any]) -> PublicView:
    hand_end = data["hand_end"]
    values: dict[str, Any] = {
        **data,
        "options": Options.from_json(data["options"]),
        "layouts": _layouts(data["layouts"]),
        "sizes": tuple(data["sizes"]),
        "discard": _cards(data["discard"]),
        "longest_chains": tuple(data["longest_chains"]),
        "hand_end": hand_end and HandEnd(hand_end[0], _layouts(hand_end[1])),
    }
    return PublicView(**values)


def _cards(text: str) -> tuple[str, ...]:
    """One copy of each name, since a server holds a thousand games."""
    return tuple(map(sys.intern, text.split()))


def _layouts(rows: Iterable[Iterable[str | None]]) -> tuple[Layout, ...]:
    return tuple(map(tuple, rows))
