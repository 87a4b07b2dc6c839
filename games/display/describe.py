"""A table's rules in words."""

from typing import Protocol

from django.utils.translation import gettext_lazy as _

from games.models import Edition, Kind, Length, Speed, options
from games.models.kinds import KINDS
from games.services.tables.due_times import HAND_END_PAUSE, SECONDS_A_MOVE
from games.words import Text
from games.words.cards import wild_ranks

# Bicycle's rules have their own name for a match.
_BICYCLE_LENGTHS: dict[str, Text] = {
    Length.SHORT: _("Short Extended Play"),
    Length.MATCH: _("Extended Play"),
}
PERSON_SECONDS_A_MOVE = 2.5

# Mean moves of sensible play with 2, 4 and 6 seats: see docs/rules.md.
_MOVES: dict[tuple[str, str], tuple[int, ...]] = {
    (Edition.CLASSIC, Length.HAND): (40, 68, 95),
    (Edition.CLASSIC, Length.SHORT): (174, 364, 565),
    (Edition.CLASSIC, Length.MATCH): (503, 1352, 2311),
    (Edition.BICYCLE, Length.HAND): (39, 66, 66),
    (Edition.BICYCLE, Length.SHORT): (141, 242, 242),
    (Edition.BICYCLE, Length.MATCH): (380, 710, 710),
}


class Described(Protocol):
    """A Game, a Setup or a row of a list."""

    @property
    def kind(self) -> str: ...

    @property
    def options(self) -> options.Options: ...


def minutes(edition: str, length: str, people: int, bots: int, speed: str) -> int:
    """About how long a game takes. Empty seats, up to two, count as people."""
    seats = max(2, people + bots)
    means = _MOVES[edition, length]
    moves = (means[(seats - 2) // 2] + means[(seats - 1) // 2]) / 2
    a_move = (bots * SECONDS_A_MOVE[Speed(speed)] + (seats - bots) * PERSON_SECONDS_A_MOVE) / seats
    estimate = (moves * a_move + HAND_END_PAUSE) / 60
    return max(1, round(estimate) if estimate < 15 else 5 * round(estimate / 5))


def title(table: Described) -> str:
    if KINDS[table.kind].is_named_by_kind:
        return str(Kind(table.kind).label)
    edition = table.options["edition"]
    return f"{Edition(edition).label} · {length_name(edition, table.options['length'])}"


def length_name(edition: str, length: str) -> str:
    names = _BICYCLE_LENGTHS if edition == Edition.BICYCLE else {}
    return str(names.get(length, Length(length).label))


def wild_rule(table: Described) -> str:
    if table.options["edition"] == Edition.BICYCLE:
        return str(_("Wild, Steal and End Turn"))
    return wild_ranks(table.options["wild"])


def house_rules(table: Described) -> list[str]:
    return [
        rule.summary(table.options[rule.name]) if rule.summary else str(rule.label)
        for rule in options.house_rules(table.options)
    ]
