"""A leaderboard's address, its words, and the links to the other boards."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.models import Edition, Opponents
from games.models.results import BOTH_EDITIONS
from games.tools import periods
from games.words import Text

from .queries import ALL_TIME, CHAIN, MONTH, RATING, STREAK, WEEK, WINS, Leaderboard
from .stars import STAR_BOARDS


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
    RATING: gettext_lazy("Rating"),
    STREAK: pgettext_lazy("wins in a row", "Streak"),
    CHAIN: pgettext_lazy("cards placed in one turn", "Chain"),
}
_PERIODS = {
    ALL_TIME: gettext_lazy("All time"),
    MONTH: gettext_lazy("This month"),
    WEEK: gettext_lazy("This week"),
}
_EDITIONS: dict[str, Text] = {BOTH_EDITIONS: gettext_lazy("Both editions"), **dict(Edition.choices)}
_TITLES = {
    RATING: gettext_lazy("Highest rating"),
    STREAK: gettext_lazy("Best winning streak"),
    CHAIN: gettext_lazy("Longest chain"),
}
_WIN_TITLES = {
    ALL_TIME: gettext_lazy("Most wins"),
    MONTH: gettext_lazy("Most wins this month"),
    WEEK: gettext_lazy("Most wins this week"),
}
_UNITS = {
    WINS: pgettext_lazy("games won", "Wins"),
    RATING: gettext_lazy("Rating"),
    STREAK: pgettext_lazy("heading of a column of wins", "In a row"),
    CHAIN: pgettext_lazy("heading of a column of numbers", "Cards"),
}


def _filters() -> list[Filter]:
    measures = _MEASURES | {key: board.label for key, board in STAR_BOARDS.items()}
    return [
        Filter("measure", "board", pgettext_lazy("leaderboard", "Board"), measures),
        Filter("period", "period", gettext_lazy("Period"), _PERIODS),
        Filter("opponents", "against", gettext_lazy("Opponents"), dict(Opponents.choices)),
        Filter("edition", "edition", gettext_lazy("Edition"), _EDITIONS),
    ]


def read_choices(query: Mapping[str, object]) -> dict[str, str]:
    """The fields of Board that an address sets. A value that no board has is passed over."""
    typed = [(f, str(query.get(f.parameter, "")).strip().lower()) for f in _filters()]
    return {f.field: value for f, value in typed if value in f.choices}


def query(board: Leaderboard) -> QueryDict:
    """Names the opponents wherever it has any, so that a shared link keeps its meaning."""
    usual = Leaderboard() if board.of_stars else Leaderboard(opponents="")
    chosen = [f for f in _filters() if getattr(board, f.field) != getattr(usual, f.field)]
    parameters = QueryDict(mutable=True)
    parameters.update({f.parameter: getattr(board, f.field) for f in chosen})
    return parameters


def address(board: Leaderboard) -> str:
    return reverse("leaderboard", query=query(board))


def menus(board: Leaderboard) -> list[tuple[Text, list[Link]]]:
    """Each filter that this board has, with a link for each of its choices."""
    shown = []
    for field, parameter, label, choices in _filters():
        boards = {value: board._replace(**{field: value}).settled() for value in choices}
        addresses = {value: address(to) for value, to in boards.items()}
        if field == "measure" and board.of_stars:  # it has no opponents to pass on
            addresses = {key: reverse("leaderboard", query={parameter: key}) for key in boards}
        links = [
            Link(f"{parameter}-{value or 'both'}", choices[value], addresses[value], to == board)
            for value, to in boards.items()
        ]
        if len(set(boards.values())) > 1:
            shown.append((label, links))
    return shown


def title(board: Leaderboard) -> Text:
    if board.of_stars:
        return board.of_stars.title
    return _WIN_TITLES[board.period] if board.measure == WINS else _TITLES[board.measure]


def subtitle(board: Leaderboard) -> str:
    if board.of_stars:
        return _("All time")
    return f"{Opponents(board.opponents).label} · {_EDITIONS[board.edition]}"


def turns_over_at(board: Leaderboard, now: datetime) -> datetime | None:
    if board.period == ALL_TIME:
        return None
    return periods.end_of_week(now) if board.period == WEEK else periods.end_of_month(now)


def unit(board: Leaderboard) -> Text:
    return _("Stars") if board.of_stars else _UNITS[board.measure]


# Where the marks of a rating chart go, in percent of its width and height.
#
# Positions are text, because a template would give a float the reader's decimal comma.


MOST_BANDS = 4
STEPS = (5, 10, 20, 50, 100, 200, 500)


class Gridline(NamedTuple):
    rating: int
    y: str


class RatingChart(NamedTuple):
    points: str
    gridlines: list[Gridline]
    last_y: str
    games: int
    first: int
    last: int
    lowest: int
    highest: int

    @property
    def summary(self) -> str:
        """For a screen reader."""
        words = _("Rating from %(first)s to %(last)s. Lowest %(lowest)s, highest %(highest)s.")
        return words % self._asdict()


def rating_chart(ratings: Sequence[float]) -> RatingChart | None:
    """None unless there is a line to draw."""
    if len(ratings) < 2:
        return None
    low, high = min(ratings), max(ratings)
    step = next((step for step in STEPS if high - low <= step * MOST_BANDS), STEPS[-1])
    bottom, top = step * math.floor((low - 1) / step), step * math.ceil((high + 1) / step)
    games = len(ratings) - 1

    def y(rating: float) -> str:
        return f"{100 * (top - rating) / (top - bottom):.1f}"

    return RatingChart(
        points=" ".join(f"{100 * at / games:.1f},{y(r)}" for at, r in enumerate(ratings)),
        gridlines=[Gridline(rating, y(rating)) for rating in range(bottom, top + 1, step)],
        last_y=y(ratings[-1]),
        games=games,
        first=round(ratings[0]),
        last=round(ratings[-1]),
        lowest=round(low),
        highest=round(high),
    )
