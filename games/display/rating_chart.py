"""Where the marks of a rating chart go, in percent of its width and height.

Positions are text, because a template would give a float the reader's decimal comma.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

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
