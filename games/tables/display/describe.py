"""A table's rules in words."""

from collections.abc import Iterator
from typing import Protocol

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.models import Edition, Kind, Length, Speed, options
from games.models.kinds import KINDS
from games.models.options import Options, usual_spots
from games.tables.queries.table import Setup
from games.tables.services.clock import HAND_END_PAUSE, SECONDS_A_MOVE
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
    return game_name(table.options["edition"], table.options["length"])


def game_name(edition: str, length: str) -> str:
    return f"{Edition(edition).label} · {length_name(edition, length)}"


def step_title(step: int) -> str:
    return _("Step %(number)s") % {"number": step}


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


# About how long a game takes. docs/reference/bots.md has the measurements.


PERSON_SECONDS_A_MOVE = 2.5
# Mean moves with 2, 4 and 6 seats, from 1, 5 and 10 spots. The key's flag is "one hand".
_MOVES: dict[tuple[str, bool], tuple[tuple[int, ...], ...]] = {
    (Edition.CLASSIC, True): ((12, 12, 12), (32, 50, 65), (40, 68, 95)),
    (Edition.CLASSIC, False): ((12, 12, 12), (174, 364, 565), (503, 1352, 2311)),
    (Edition.BICYCLE, True): ((12, 12, 12), (32, 47, 47), (39, 66, 66)),
    (Edition.BICYCLE, False): ((12, 12, 12), (141, 242, 242), (380, 710, 710)),
}
_BY_WILD_RANKS = (1.4, 1.0, 0.8, 0.65, 0.6)


def minutes(options: Options, people: int, bots: int) -> int:
    """Empty seats, up to two, count as people."""
    seats = max(2, people + bots)
    bots_time = bots * SECONDS_A_MOVE[Speed(options["speed"])]
    a_move = (bots_time + (seats - bots) * PERSON_SECONDS_A_MOVE) / seats
    estimate = (mean_moves(options, seats) * a_move + HAND_END_PAUSE) / 60
    return max(1, round(estimate) if estimate < 15 else 5 * round(estimate / 5))


def mean_moves(options: Options, seats: int) -> float:
    rows = _MOVES[options["edition"], options["length"] == Length.HAND]
    one, five, ten = ((row[(seats - 2) // 2] + row[(seats - 1) // 2]) / 2 for row in rows)
    spots: int = options["starting_size"] or usual_spots(options["length"])
    moves = (
        one + (five - one) * (spots - 1) / 4 if spots < 5 else five + (ten - five) * (spots - 5) / 5
    )
    if options["edition"] == Edition.CLASSIC:
        moves *= _BY_WILD_RANKS[len(options["wild"].split())]
    return moves
