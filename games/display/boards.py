"""A leaderboard's address, its words, and the links to the other boards."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple
from urllib.parse import urlencode

from games import periods
from games.models import Edition, Opponents
from games.models.standings import BOTH_EDITIONS
from games.queries.results.leaderboard import (
    ALL_TIME,
    CHAIN,
    MONTH,
    RATING,
    STREAK,
    WEEK,
    WINS,
    Board,
)
from games.words import Text


class Filter(NamedTuple):
    field: str  # of Board
    parameter: str
    label: str
    choices: Mapping[str, Text]


class Link(NamedTuple):
    id: str
    label: Text
    address: str
    is_current: bool


_MEASURES = {WINS: "Wins", RATING: "Rating", STREAK: "Streak", CHAIN: "Chain"}
_PERIODS = {ALL_TIME: "All time", MONTH: "This month", WEEK: "This week"}
_EDITIONS: dict[str, Text] = {BOTH_EDITIONS: "Both editions", **dict(Edition.choices)}
FILTERS = (
    Filter("measure", "board", "Board", _MEASURES),
    Filter("period", "period", "Period", _PERIODS),
    Filter("opponents", "against", "Opponents", dict(Opponents.choices)),
    Filter("edition", "edition", "Edition", _EDITIONS),
)
_TITLES = {RATING: "Highest rating", STREAK: "Best winning streak", CHAIN: "Longest chain"}
_WIN_TITLES = {ALL_TIME: "Most wins", MONTH: "Most wins this month", WEEK: "Most wins this week"}
_UNITS = {WINS: "Wins", RATING: "Rating", STREAK: "In a row", CHAIN: "Cards"}


def read_choices(query: Mapping[str, object]) -> dict[str, str]:
    """The fields of Board that an address sets. A value that no board has is passed over."""
    typed = [(f, str(query.get(f.parameter, "")).strip().lower()) for f in FILTERS]
    return {f.field: value for f, value in typed if value in f.choices}


def address(board: Board) -> str:
    """Always names the opponents, so that a shared link keeps its meaning."""
    usual = Board(opponents="")
    chosen = [f for f in FILTERS if getattr(board, f.field) != getattr(usual, f.field)]
    return "/leaderboard/?" + urlencode({f.parameter: getattr(board, f.field) for f in chosen})


def menus(board: Board) -> list[tuple[str, list[Link]]]:
    """Each filter that this board has, with a link for each of its choices."""
    shown = []
    for field, parameter, label, choices in FILTERS:
        boards = {value: board._replace(**{field: value}).settled() for value in choices}
        links = [
            Link(f"{parameter}-{value or 'both'}", choices[value], address(to), to == board)
            for value, to in boards.items()
        ]
        if len(set(boards.values())) > 1:
            shown.append((label, links))
    return shown


def title(board: Board) -> str:
    return _WIN_TITLES[board.period] if board.measure == WINS else _TITLES[board.measure]


def subtitle(board: Board) -> str:
    return f"{Opponents(board.opponents).label} · {_EDITIONS[board.edition]}"


def turns_over_at(board: Board, now: datetime) -> datetime | None:
    if board.period == ALL_TIME:
        return None
    return periods.end_of_week(now) if board.period == WEEK else periods.end_of_month(now)


def unit(board: Board) -> str:
    return _UNITS[board.measure]
