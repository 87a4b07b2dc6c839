"""The public boards. Each is a range of one index on Standing, already in order."""

from datetime import datetime
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from games import periods
from games.accounts.models import User
from games.models import Opponents, Standing
from games.models.standings import BOTH_EDITIONS

PAGE_SIZE = 25
MY_PAGE = "mine"

WINS, RATING, STREAK, CHAIN = "wins", "rating", "streak", "chain"
ALL_TIME, MONTH, WEEK = "all", "month", "week"
_SCORES = {RATING: "shown_rating", STREAK: "best_streak", CHAIN: "longest_chain"}
_WINS = {ALL_TIME: "wins", MONTH: "month_wins", WEEK: "week_wins"}


class Board(NamedTuple):
    measure: str = WINS
    period: str = ALL_TIME  # of wins; the other measures are for all time
    opponents: str = Opponents.PEOPLE
    edition: str = BOTH_EDITIONS

    @property
    def score(self) -> str:
        """The field of Standing that it ranks by."""
        return _WINS[self.period] if self.measure == WINS else _SCORES[self.measure]

    def settled(self) -> "Board":
        """Without the choices that its measure does not have."""
        return self._replace(
            period=self.period if self.measure == WINS else ALL_TIME,
            opponents=Opponents.PEOPLE if self.measure == RATING else self.opponents,
        )


class Row(NamedTuple):
    rank: int | None  # None for someone with no score, or whom the board does not list
    user: User
    score: int
    standing: Standing | None


class BoardPage(NamedTuple):
    page: "Page[tuple[int, int]]"
    rows: list[Row]
    mine: Row | None

    @property
    def pinned(self) -> list[Row]:
        """The viewer's own row, if it is not among the page's."""
        return [self.mine] if self.mine and self.mine not in self.rows else []


def liveliest_opponents(board: Board, now: datetime) -> str:
    """People, or bots while nobody is on the board against people."""
    for opponents in (Opponents.PEOPLE, Opponents.BOTS):
        if _listed(board._replace(opponents=opponents), now).exists():
            return opponents
    return Opponents.PEOPLE


def board_page(board: Board, number: str, viewer: User | None, now: datetime) -> BoardPage:
    """`number` is as typed: a page, or MY_PAGE. Equal scores share a rank, older accounts first."""
    listed, score = _listed(board, now), board.score
    mine = _own_row(board, viewer, now) if viewer else None
    if number == MY_PAGE and mine and mine.rank:
        equals_before = listed.filter(**{score: mine.score}, user__lt=mine.user.pk).count()
        number = str((mine.rank - 1 + equals_before) // PAGE_SIZE + 1)

    # Only the index is read to find the page, and then only the page's rows are fetched.
    places = listed.order_by(f"-{score}", "user_id").values_list("user_id", score)
    page = Paginator(places, PAGE_SIZE).get_page(number)
    entries = list(page)
    shown = _scope(board).filter(user__in=[user_id for user_id, _ in entries])
    standings = {standing.user_id: standing for standing in shown.select_related("user")}

    rows: list[Row] = []
    for position, (user_id, points) in enumerate(entries, page.start_index()):
        if not (standing := standings.get(user_id)):
            continue  # deleted a moment ago
        if rows:
            rank = rows[-1].rank if rows[-1].score == points else position
        else:
            rank = _rank(board, points, now) if position > 1 else 1
        rows.append(Row(rank, standing.user, points, standing))
    return BoardPage(page, rows, next((row for row in rows if row.user == viewer), mine))


def _own_row(board: Board, viewer: User, now: datetime) -> Row:
    standing = _scored(board, now).filter(user=viewer).first()
    if standing is None:
        return Row(None, viewer, 0, None)
    points = getattr(standing, board.score)
    return Row(_rank(board, points, now) if standing.is_listed else None, viewer, points, standing)


def _rank(board: Board, points: int, now: datetime) -> int:
    return 1 + _scored(board, now, above=points).filter(is_listed=True).count()


def _listed(board: Board, now: datetime) -> QuerySet[Standing]:
    return _scored(board, now).filter(is_listed=True)


def _scored(board: Board, now: datetime, above: int = 0) -> QuerySet[Standing]:
    standings = _scope(board).filter(**{f"{board.score}__gt": above})
    if board.period == WEEK:
        return standings.filter(week=periods.week_of(now))
    if board.period == MONTH:
        return standings.filter(month=periods.month_of(now))
    return standings


def _scope(board: Board) -> QuerySet[Standing]:
    return Standing.objects.filter(opponents=board.opponents, edition=board.edition)
