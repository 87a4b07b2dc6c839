"""A leaderboard's address, its words, and the links to the other boards."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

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
    label: Text
    choices: Mapping[str, Text]


class Link(NamedTuple):
    id: str
    label: Text
    address: str
    is_current: bool


_MEASURES = {
    WINS: pgettext_lazy("games won", "Wins"),
    RATING: _("Rating"),
    STREAK: pgettext_lazy("wins in a row", "Streak"),
    CHAIN: pgettext_lazy("cards placed in one turn", "Chain"),
}
_PERIODS = {ALL_TIME: _("All time"), MONTH: _("This month"), WEEK: _("This week")}
_EDITIONS: dict[str, Text] = {BOTH_EDITIONS: _("Both editions"), **dict(Edition.choices)}
FILTERS = (
    Filter("measure", "board", pgettext_lazy("leaderboard", "Board"), _MEASURES),
    Filter("period", "period", _("Period"), _PERIODS),
    Filter("opponents", "against", _("Opponents"), dict(Opponents.choices)),
    Filter("edition", "edition", _("Edition"), _EDITIONS),
)
_TITLES = {RATING: _("Highest rating"), STREAK: _("Best winning streak"), CHAIN: _("Longest chain")}
_WIN_TITLES = {
    ALL_TIME: _("Most wins"),
    MONTH: _("Most wins this month"),
    WEEK: _("Most wins this week"),
}
_UNITS = {
    WINS: pgettext_lazy("games won", "Wins"),
    RATING: _("Rating"),
    STREAK: pgettext_lazy("heading of a column of wins", "In a row"),
    CHAIN: pgettext_lazy("heading of a column of numbers", "Cards"),
}


def read_choices(query: Mapping[str, object]) -> dict[str, str]:
    """The fields of Board that an address sets. A value that no board has is passed over."""
    typed = [(f, str(query.get(f.parameter, "")).strip().lower()) for f in FILTERS]
    return {f.field: value for f, value in typed if value in f.choices}


def query(board: Board) -> QueryDict:
    """Always names the opponents, so that a shared link keeps its meaning."""
    usual = Board(opponents="")
    chosen = [f for f in FILTERS if getattr(board, f.field) != getattr(usual, f.field)]
    parameters = QueryDict(mutable=True)
    parameters.update({f.parameter: getattr(board, f.field) for f in chosen})
    return parameters


def address(board: Board) -> str:
    return reverse("leaderboard", query=query(board))


def menus(board: Board) -> list[tuple[Text, list[Link]]]:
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


def title(board: Board) -> Text:
    return _WIN_TITLES[board.period] if board.measure == WINS else _TITLES[board.measure]


def subtitle(board: Board) -> str:
    return f"{Opponents(board.opponents).label} · {_EDITIONS[board.edition]}"


def turns_over_at(board: Board, now: datetime) -> datetime | None:
    if board.period == ALL_TIME:
        return None
    return periods.end_of_week(now) if board.period == WEEK else periods.end_of_month(now)


def unit(board: Board) -> Text:
    return _UNITS[board.measure]
