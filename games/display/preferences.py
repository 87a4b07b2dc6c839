"""Whose sound, speech and ace a dealt table follows, and the menu's form for each person."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.accounts.preferences import NAMES

from .viewer import Perspective, Viewer

LABELS = dict(
    zip(NAMES, (_("Sounds"), _("Read the prompts aloud"), _("Show an ace as 1")), strict=True)
)


class Chooser(NamedTuple):
    user_id: int | None  # None for a watcher, whose screen other watchers share
    name: str  # empty if there is only the reader to mean
    switched_on: list[str]


def preferences_context(viewer: Viewer, me: Perspective) -> dict[str, Any]:
    front = me.front.user_id if me.mine else None
    names: dict[int | None, str] = {}
    for player in me.mine:
        if not player.is_extra or player.user_id not in names:
            names[player.user_id] = player.name
    if names.keys() <= {viewer.user_id}:
        names = {front: ""}
    return {
        "front_person": front,
        "preferences": viewer.preferences_of(front),
        "preference_labels": LABELS.items(),
        "choosers": [
            Chooser(user_id, name, viewer.preferences_of(user_id).switched_on)
            for user_id, name in names.items()
        ],
    }
