"""A table's rules in words."""

from collections.abc import Iterator
from typing import Protocol

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.bots.ladder import RUNGS
from games.models import Edition, Kind, Length, Speed, options
from games.models.kinds import KINDS
from games.queries.tables.table import Setup
from games.words import Text
from games.words.cards import wild_ranks

SPEEDS: dict[str, Text] = {
    Speed.RELAXED: gettext_lazy("Relaxed speed"),
    Speed.NORMAL: gettext_lazy("Normal speed"),
    Speed.FAST: gettext_lazy("Fast speed"),
}
# Bicycle's rules have their own name for a match.
_BICYCLE_LENGTHS: dict[str, Text] = {
    Length.SHORT: gettext_lazy("Short Extended Play"),
    Length.MATCH: gettext_lazy("Extended Play"),
}


class Described(Protocol):
    """A Game, a Setup or a row of a list."""

    @property
    def kind(self) -> str: ...

    @property
    def options(self) -> options.Options: ...


def title(table: Described) -> str:
    if KINDS[table.kind].is_named_by_kind:
        return str(Kind(table.kind).label)
    edition = table.options["edition"]
    return f"{Edition(edition).label} · {length_name(edition, table.options['length'])}"


def rung_title(rung: int) -> str:
    return _("Rung %(number)s of %(top)s") % {"number": rung, "top": len(RUNGS)}


def length_name(edition: str, length: str) -> str:
    names = _BICYCLE_LENGTHS if edition == Edition.BICYCLE else {}
    return str(names.get(length, Length(length).label))


def wild_rule(table: Described) -> str:
    if table.options["edition"] == Edition.BICYCLE:
        return _("Wild, Steal and End Turn")
    return wild_ranks(table.options["wild"])


def house_rules(table: Described) -> list[str]:
    return [rule.say(table.options) for rule in options.house_rules(table.options)]


def how_it_plays(setup: Setup) -> Iterator[tuple[Text, Text]]:
    """Each rule of this table: its name, and what it means."""
    chosen = setup.options
    yield wild_rule(setup), _about_wilds(chosen)
    for rule in options.house_rules(chosen):
        if rule.name != "wild":
            yield rule.say(chosen), rule.hint
    if chosen["length"] == Length.HAND:
        goal = _("The first to fill every spot wins.")
    else:
        goal = _(
            "Fill every spot, and your next layout is one smaller. "
            "The first to fill a single spot wins."
        )
    yield length_name(chosen["edition"], chosen["length"]), goal


def terms(setup: Setup) -> list[Text]:
    return [
        _("Rated") if setup.options["is_rated"] else _("Casual"),
        _("Public") if setup.options["is_public"] else _("Private"),
        _say_clock(setup.clock) if setup.clock else _("No clock"),
        SPEEDS[setup.options["speed"]],
    ]


def _say_clock(seconds: int) -> str:
    message = ngettext("%(count)s second a turn", "%(count)s seconds a turn", seconds)
    return message % {"count": seconds}


def _about_wilds(chosen: options.Options) -> str:
    if chosen["edition"] == Edition.BICYCLE:
        return _(
            "A Wild fits any face-down spot. A Steal takes a face-up card that you can use "
            "from another player. End Turn is trash."
        )
    if not chosen["wild"]:
        return _("Only the right number fits a spot. An ace is 1, and picture cards are trash.")
    return _("A wild fits any face-down spot. An ace is 1, and other picture cards are trash.")
