"""Reading the ledger: the daily cap, the public boards and one account's figures."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import combinations
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.names import name_key
from games.models import Ending, Game, Opponents, Result, Seat, Standing, StarTotal
from games.models.options import Options
from games.models.results import BOTH_EDITIONS
from games.people.queries.acquaintance import kept_apart_from, seat_names
from games.tools import periods
from games.tools.errors import Refused

from .stars import STAR_BOARDS, StarBoard

DAILY_CAP = 10


def have_reached_daily_cap(players: Collection[int], now: datetime) -> bool:
    """Whether any two of these users have had their counted games together today.

    It goes by pairs, so that adding a third player does not start the count again.
    """
    return max(_meetings(players, now).values(), default=0) >= DAILY_CAP


def is_past_daily_cap(game: Game, players: Collection[int], now: datetime) -> bool:
    """Whether a game that is ending comes after the cap."""
    if not have_reached_daily_cap(players, now):
        return False
    if not game.is_rated or game.started_at is None:
        return True
    # Two players must not undo a stranger's rated game by reaching their cap during it.
    meetings = _meetings(players, now)
    if all(meetings[pair] >= DAILY_CAP for pair in combinations(sorted(players), 2)):
        return True
    return max(_meetings(players, now, game.started_at).values(), default=0) >= DAILY_CAP


def _meetings(
    players: Collection[int], now: datetime, until: datetime | None = None
) -> Counter[tuple[int, int]]:
    """Today's counted games of each pair."""
    if len(players) < 2:
        return Counter()
    day = periods.day_of(now)
    today = Result.objects.filter(
        player__in=players,
        finished_at__gte=periods.start_of(day),
        finished_at__lt=periods.start_of(day + timedelta(days=1)),
        opponents=Opponents.PEOPLE,
        excluded="",
    )
    if until:
        today = today.filter(finished_at__lte=until)
    tables: dict[int, list[int]] = {}
    for game, player in today.values_list("game", "player"):
        tables.setdefault(game, []).append(player)
    return Counter(pair for table in tables.values() for pair in combinations(sorted(table), 2))


# The public boards. Each is a range of one index of totals, already in order.


PAGE_SIZE = 25
MY_PAGE = "mine"

WINS, RATING, STREAK, CHAIN = "wins", "rating", "streak", "chain"
ALL_TIME, MONTH, WEEK = "all", "month", "week"
_SCORES = {RATING: "shown_rating", STREAK: "best_streak", CHAIN: "longest_chain"}
_WINS = {ALL_TIME: "wins", MONTH: "month_wins", WEEK: "week_wins"}


class Leaderboard(NamedTuple):
    measure: str = WINS
    period: str = ALL_TIME  # of wins; the other measures are for all time
    opponents: str = Opponents.PEOPLE
    edition: str = BOTH_EDITIONS

    @property
    def of_stars(self) -> StarBoard | None:
        return STAR_BOARDS.get(self.measure)

    @property
    def score(self) -> str:
        """The field that it ranks by."""
        if self.of_stars:
            return "stars"
        return _WINS[self.period] if self.measure == WINS else _SCORES[self.measure]

    def settled(self) -> "Leaderboard":
        """Without the choices that its measure does not have."""
        if self.of_stars:
            return Leaderboard(self.measure)
        return self._replace(
            period=self.period if self.measure == WINS else ALL_TIME,
            opponents=Opponents.PEOPLE if self.measure == RATING else self.opponents,
        )


class Row(NamedTuple):
    rank: int | None  # None for someone with no score, or whom the board does not list
    user: User
    score: int
    standing: Standing | StarTotal | None


class LeaderboardPage(NamedTuple):
    page: "Page[int]"
    rows: list[Row]
    mine: Row | None

    @property
    def pinned(self) -> list[Row]:
        """The viewer's own row, if it is not among the page's."""
        return [self.mine] if self.mine and self.mine not in self.rows else []


def liveliest(boards: Sequence[Leaderboard], viewer: User | None, now: datetime) -> Leaderboard:
    """The first that has anyone on it, or else the viewer's own row, as a guest has."""
    rankings = [_Ranking(board, now) for board in boards]
    for ranking in rankings:
        if ranking.listed().exists():
            return ranking.board
    for ranking in rankings:
        if viewer and ranking.scored().filter(user=viewer).exists():
            return ranking.board
    return boards[0]


def is_anyone_listed() -> bool:
    return any(
        rows.filter(is_listed=True).exists() for rows in (Standing.objects, StarTotal.objects)
    )


def leaderboard_page(
    board: Leaderboard, number: str, viewer: User | None, now: datetime
) -> LeaderboardPage:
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
    return LeaderboardPage(page, rows, next((row for row in rows if row.user == viewer), mine))


class _Ranking(NamedTuple):
    board: Leaderboard
    now: datetime

    def scored(self, above: int = 0) -> QuerySet[Any]:
        standings = _scope(self.board).filter(**{f"{self.board.score}__gt": above})
        if self.board.period == WEEK:
            return standings.filter(week=periods.week_of(self.now))
        if self.board.period == MONTH:
            return standings.filter(month=periods.month_of(self.now))
        return standings

    def listed(self, above: int = 0) -> QuerySet[Any]:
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


def _scope(board: Leaderboard) -> QuerySet[Any]:
    if board.of_stars:
        return StarTotal.objects.filter(board=board.measure)
    return Standing.objects.filter(opponents=board.opponents, edition=board.edition)


# One account's figures and games.


HISTORY_PAGE_SIZE = 15
CHARTED_GAMES = 100


class NoSuchPlayer(Refused):
    status = 404

    def __init__(self) -> None:
        super().__init__(_("There is no player with that name. They may have changed it."))


class Totals(NamedTuple):
    """Against one kind of opponent."""

    overall: Standing
    editions: list[Standing]


class Rival(NamedTuple):
    name: str
    face: str


class PlayedGame(NamedTuple):
    """One line of a history, in the reader's language. It has no room for a game's secrets."""

    code: str
    finished_at: datetime
    kind: str
    options: Options
    was_given_up: bool
    rivals: list[Rival]
    place: int
    is_win: bool
    remark: str
    rating_change: int | None


def find_player(name: str) -> User:
    """Guests and banned people have no profile."""
    accounts = User.objects.filter(is_guest=False, is_active=True)
    player = None if "\0" in name else accounts.filter(name_key=name_key(name)).first()
    if player is None:
        raise NoSuchPlayer
    return player


def totals_of(player: User) -> dict[str, Totals]:
    """By kind of opponent, people first, for the kinds that they have played."""
    standings = sorted(player.standings.all(), key=lambda s: s.edition, reverse=True)
    totals = {}
    for opponents in Opponents.values:
        if found := [standing for standing in standings if standing.opponents == opponents]:
            totals[opponents] = Totals(overall=found[-1], editions=found[:-1])
    return totals


def rating_history(player: User) -> list[float]:
    """The rating before their latest rated games, and after each of them."""
    rated = Result.objects.filter(player=player.pk, is_rated=True, is_void=False)
    latest = rated.order_by("-finished_at", "-pk").values_list("rating_before", "rating_change")
    games = [(before or 0, change or 0) for before, change in latest[:CHARTED_GAMES]][::-1]
    return [games[0][0], *(round(before + change, 2) for before, change in games)] if games else []


def history_page(player: User, viewer: User | None, number: str) -> "Page[PlayedGame]":
    """Newest first. A private game shows only to those who played in it."""
    results = Result.objects.filter(player=player.pk)
    if viewer is None:
        results = results.filter(game__is_public=True)
    elif viewer != player:
        sat_there = Exists(Seat.objects.filter(game=OuterRef("game"), user=viewer))
        results = results.filter(Q(game__is_public=True) | sat_there)
    if player.is_child:
        results = results.exclude(game__seats__user__in=kept_apart_from(player))
    shown = (
        results.order_by("-finished_at", "-pk")
        .select_related("game")
        .defer("game__snapshot", "game__log")
        .prefetch_related(Prefetch("game__seats", Seat.objects.select_related("user")))
    )
    page: Page[Any] = Paginator(shown, HISTORY_PAGE_SIZE).get_page(number)
    names = seat_names(viewer, [result.game for result in page])
    page.object_list = [_played(result, names, is_child=player.is_child) for result in page]
    return page


def _played(result: Result, names: Mapping[int, str], *, is_child: bool) -> PlayedGame:
    game = result.game
    others = [seat for seat in game.seats.all() if seat.user_id != result.player or seat.is_extra]
    return PlayedGame(
        code=game.code,
        finished_at=result.finished_at,
        kind=game.kind,
        options=game.options,
        was_given_up=game.ending == Ending.GIVEN_UP,
        rivals=[Rival(names[seat.pk], seat.face) for seat in others],
        place=result.place,
        is_win=result.is_win,
        # A child is on no leaderboard, so why a game is not says nothing to them.
        remark="" if is_child and result.is_win else result.remark,
        rating_change=None if result.rating_change is None else round(result.rating_change),
    )
