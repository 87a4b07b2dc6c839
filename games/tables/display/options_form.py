"""The host's form, as rows to draw. The options themselves are in games.models.options."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.models import Edition, Length
from games.models.options import OPTIONS, TABLE_SIZES, TURN_CLOCKS, Options, say_size, usual_spots
from games.rules.options import MAX_SPOTS, WILD_RANKS
from games.words import Text
from games.words.cards import RANK_PLURALS
from games.words.sentences import sentence

from .describe import length_name, minutes


class Choice(NamedTuple):
    value: object
    label: Text
    is_chosen: bool
    hint: Text = ""
    minutes: int = 0


def options_form(chosen: Options, people: int, bots: int) -> dict[str, Any]:
    """Each option by its name, and the house rules that are only on or off in `switches`."""
    choices = {
        "edition": _editions(chosen["edition"]),
        "length": [_length(chosen, length, people, bots) for length in Length],
        "wild": [Choice(r, _wild_rank(r), r in chosen["wild"].split()) for r in WILD_RANKS],
        "starting_size": _starting_sizes(chosen),
        "is_public": [
            Choice("false", _("Private"), not chosen["is_public"], _("Only with the link")),
            Choice("true", _("Public"), chosen["is_public"], _("Listed in the lobby")),
        ],
        "is_rated": [
            Choice("false", _("Casual"), not chosen["is_rated"], _("Anything goes")),
            Choice("true", _("Rated"), chosen["is_rated"], _("Accounts, standard rules")),
        ],
        "turn_seconds": _clocks(chosen),
        "max_seats": [Choice(size, str(size), size == chosen["max_seats"]) for size in TABLE_SIZES],
    }
    rows = {
        option.name: {
            "name": option.name,
            "label": option.label,
            "hint": option.hint,
            "is_classic_only": option.is_classic_only,
            "value": chosen[option.name],
            "choices": choices.get(option.name),
            "pairs": [(one.value, one.label) for one in choices.get(option.name, [])],
        }
        for option in OPTIONS
    }
    return {**rows, "switches": [rows[option.name] for option in OPTIONS if option.is_switch]}


def _wild_rank(rank: str) -> str:
    # Translators: under the heading "Wild cards", so "%(ranks)s" alone may do.
    return sentence(pgettext("tick box", "%(ranks)s wild") % {"ranks": RANK_PLURALS[rank]})


def _editions(chosen: str) -> list[Choice]:
    hints = {
        Edition.CLASSIC: _("Ordinary cards, 2 to 6 players"),
        Edition.BICYCLE: _("With Steal cards, 2 to 4 players"),
    }
    return [Choice(key, key.label, key == chosen, hint) for key, hint in hints.items()]


def _length(chosen: Options, length: Length, people: int, bots: int) -> Choice:
    spots = chosen["starting_size"] or usual_spots(length)
    if length == Length.HAND or spots == 1:
        hint = _("First to fill up")
    else:
        message = ngettext("%(count)s spot down to 1", "%(count)s spots down to 1", spots)
        hint = message % {"count": spots}
    label = length_name(chosen["edition"], length)
    takes = minutes({**chosen, "length": length}, people, bots)
    return Choice(length, label, length == chosen["length"], hint, takes)


def _starting_sizes(chosen: Options) -> list[Choice]:
    usual = _("Usual (%(spots)s)") % {"spots": usual_spots(chosen["length"])}
    labels = {0: usual} | {size: say_size(size) for size in range(MAX_SPOTS, 0, -1)}
    return [Choice(n, label, n == chosen["starting_size"]) for n, label in labels.items()]


def _clocks(chosen: Options) -> list[Choice]:
    has_clock = chosen["is_public"] or chosen["is_rated"]
    usual = _("Usual (30 seconds)") if has_clock else pgettext("turn clock", "None")
    labels: dict[int, Text] = {0: usual, **TURN_CLOCKS}
    return [Choice(n, label, n == chosen["turn_seconds"]) for n, label in labels.items()]
