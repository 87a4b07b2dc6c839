"""A table's rules in words."""

from games.models import Edition, Game, Kind, Length, Speed
from games.queries.tables.table import Setup
from games.services.tables.due_times import HAND_END_PAUSE, SECONDS_A_MOVE

from .narration import listed

WILD_NAMES = {"J": "jacks", "K": "kings", "JOKER": "jokers"}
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


def minutes(edition: str, length: str, people: int, bots: int, speed: str) -> int:
    """About how long a game takes. Empty seats, up to two, count as people."""
    seats = max(2, people + bots)
    means = _MOVES[edition, length]
    moves = (means[(seats - 2) // 2] + means[(seats - 1) // 2]) / 2
    a_move = (bots * SECONDS_A_MOVE[Speed(speed)] + (seats - bots) * PERSON_SECONDS_A_MOVE) / seats
    estimate = (moves * a_move + HAND_END_PAUSE) / 60
    return max(1, round(estimate) if estimate < 15 else 5 * round(estimate / 5))


def title(table: Setup | Game) -> str:
    if table.kind == Kind.LESSON:
        return Kind.LESSON.label
    return f"{Edition(table.edition).label} · {Length(table.length).label}"


def wild_rule(table: Setup | Game) -> str:
    if table.edition == Edition.BICYCLE:
        return "Wild, Steal and End Turn"
    names = [WILD_NAMES[rank] for rank in table.wild.split()]
    return f"{listed(names).capitalize()} wild" if names else "No wild card chosen"


def house_rules(table: Setup | Game) -> list[str]:
    if table.edition == Edition.BICYCLE:
        return []
    chosen = (
        (table.wild != "J", wild_rule(table)),
        (table.last_turn, "One last turn"),
        (table.upcard, "Upcard"),
    )
    return [name for is_on, name in chosen if is_on]
