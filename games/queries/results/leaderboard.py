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
    page: "Page[int]"
    rows: list[Row]
    mine: Row | None

    @property
    def pinned(self) -> list[Row]:
        """The viewer's own row, if it is not among the page's."""
        return [self.mine] if self.mine and self.mine not in self.rows else []


def liveliest_opponents(board: Board, viewer: User | None, now: datetime) -> str:
    """People, or bots while nobody is on the board against people. A guest's own row comes last."""
    rankings = [_Ranking(board._replace(opponents=each), now) for each in Opponents.values]
    for ranking in rankings:
        if ranking.listed().exists():
            return ranking.board.opponents
    for ranking in rankings:
        if viewer and ranking.scored().filter(user=viewer).exists():
            return ranking.board.opponents
    return Opponents.PEOPLE


def is_anyone_listed() -> bool:
    return Standing.objects.filter(is_listed=True).exists()


def board_page(board: Board, number: str, viewer: User | None, now: datetime) -> BoardPage:
    """`number` is as typed: a page, or MY_PAGE. Equal scores share a rank, older accounts first."""
    ranking = _Ranking(board, now)
    mine = ranking.row_of(viewer) if viewer else None
    if mine and mine.rank:
        # Counting on from the viewer's rank reads the index once for both figures.
        total = mine.rank - 1 + ranking.count_up_to(mine.score)
        if number == MY_PAGE:
            ahead = mine.rank - 1 + ranking.count_equals_before(mine.user.pk, mine.score)
            number = str(ahead // PAGE_SIZE + 1)
    else:
        total = ranking.listed().count()
    page = Paginator(range(total), PAGE_SIZE).get_page(number)
    rows = ranking.rows(page.start_index() - 1, page.end_index(), total) if total else []
    return BoardPage(page, rows, next((row for row in rows if row.user == viewer), mine))


class _Ranking(NamedTuple):
    board: Board
    now: datetime

    def scored(self, above: int = 0) -> QuerySet[Standing]:
        standings = _scope(self.board).filter(**{f"{self.board.score}__gt": above})
        if self.board.period == WEEK:
            return standings.filter(week=periods.week_of(self.now))
        if self.board.period == MONTH:
            return standings.filter(month=periods.month_of(self.now))
        return standings

    def listed(self, above: int = 0) -> QuerySet[Standing]:
        return self.scored(above).filter(is_listed=True)

    def count_up_to(self, score: int) -> int:
        return self.listed().filter(**{f"{self.board.score}__lte": score}).count()

    def count_equals_before(self, user_id: int, score: int) -> int:
        return self.listed().filter(**{self.board.score: score}, user__lt=user_id).count()

    def row_of(self, user: User) -> Row:
        standing = self.scored().filter(user=user).first()
        if standing is None:
            return Row(None, user, 0, None)
        score = getattr(standing, self.board.score)
        rank = 1 + self.listed(above=score).count() if standing.is_listed else None
        return Row(rank, user, score, standing)

    def rows(self, start: int, stop: int, total: int) -> list[Row]:
        """Finds them in the index alone, from its nearer end, and only then fetches them."""
        field = self.board.score
        index = self.listed().order_by(f"-{field}", "user_id").values_list("user_id", field)
        if start <= total - stop:
            entries = list(index[start:stop])
        else:
            entries = list(index.reverse()[total - stop : total - start])[::-1]
        shown = _scope(self.board).filter(user__in=[user_id for user_id, _ in entries])
        standings = {standing.user_id: standing for standing in shown.select_related("user")}

        rows: list[Row] = []
        for position, (user_id, score) in enumerate(entries, start + 1):
            if not (standing := standings.get(user_id)):
                continue  # deleted a moment ago
            if rows:
                rank = rows[-1].rank if rows[-1].score == score else position
            else:
                rank = position - (self.count_equals_before(user_id, score) if start else 0)
            rows.append(Row(rank, standing.user, score, standing))
        return rows


def _scope(board: Board) -> QuerySet[Standing]:
    return Standing.objects.filter(opponents=board.opponents, edition=board.edition)
