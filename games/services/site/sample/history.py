"""Writes months of finished games, each a copy of a pattern with other people in its seats."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate, combinations
from random import Random
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Max

from games import codes
from games.models import Excluded, Game, Move, Result, Seat
from games.queries.results.daily_cap import DAILY_CAP
from games.services.site import many_rows

from .patterns import Pattern, play_pattern

SPAN = timedelta(days=180)
MOVE_TIME = timedelta(seconds=4)
MOST_PATTERNS = 300
FAMILY_SIZE = 6  # accounts with neighbouring ids, who play their private games together
BATCH = 2000


class Copy(NamedTuple):
    id: int
    pattern: int
    players: list[int]
    finished_at: datetime
    is_capped: bool


class History:
    def __init__(self, players: Sequence[int], results: int, rng: Random, now: datetime) -> None:
        self._players, self._results, self._rng, self._now = players, results, rng, now
        # A few people play a great deal, and most play a little.
        self._keenness = list(accumulate(rng.lognormvariate(0, 1.1) for _ in players))
        self._patterns = [play_pattern(rng, now) for _ in range(min(MOST_PATTERNS, results))]
        self._first_copies: dict[int, int] = {}
        self._codes: set[str] = set()

    def write(self, advance: Callable[[int], object]) -> None:
        batch: list[Copy] = []
        for copy in self._copies():
            batch.append(copy)
            if len(batch) == BATCH:
                advance(self._store(batch))
                batch = []
        advance(self._store(batch))

    def _copies(self) -> Iterator[Copy]:
        game_id, written = Game.objects.aggregate(last=Max("pk"))["last"] or 0, 0
        meetings: Counter[tuple[int, int]] = Counter()
        day = None
        while written < self._results:
            number = self._pattern_for(self._results - written)
            players = self._people_for(self._patterns[number])
            written += len(players)
            game_id += 1
            finished_at = self._now - SPAN * (1 - written / self._results)
            if finished_at.date() != day:
                day = finished_at.date()
                meetings.clear()
            pairs = list(combinations(sorted(players), 2))
            is_capped = any(meetings[pair] >= DAILY_CAP for pair in pairs)
            if not is_capped:
                meetings.update(pairs)
            yield Copy(game_id, number, players, finished_at, is_capped)

    def _pattern_for(self, results_left: int) -> int:
        number = self._rng.randrange(len(self._patterns))
        while len(self._patterns[number].results) > min(results_left, len(self._players)):
            number = len(self._patterns)
            self._patterns.append(play_pattern(self._rng, self._now))
        return number

    def _people_for(self, pattern: Pattern) -> list[int]:
        count = len(pattern.results)
        chosen = [self._someone()]
        if not pattern.game.is_public:
            start = (chosen[0] - self._players[0]) // FAMILY_SIZE * FAMILY_SIZE
            family = self._players[start : start + FAMILY_SIZE]
            if 1 < count <= len(family):
                return self._rng.sample(family, count)
        while len(chosen) < count:
            if (player := self._someone()) not in chosen:
                chosen.append(player)
        return chosen

    def _someone(self) -> int:
        return self._rng.choices(self._players, cum_weights=self._keenness)[0]

    def _store(self, copies: Sequence[Copy]) -> int:
        results = [row for copy in copies for row in self._result_rows(copy)]
        many_rows.insert(Game, map(self._game_row, copies), with_ids=True)
        many_rows.insert(Seat, (row for c in copies for row in self._seat_rows(c)), with_ids=False)
        many_rows.insert(Result, results, with_ids=False)
        self._store_moves(copies)
        return len(results)

    def _game_row(self, copy: Copy) -> dict[str, Any]:
        game = self._patterns[copy.pattern].game
        started_at = copy.finished_at - game.version * MOVE_TIME
        while (code := "".join(self._rng.choices(codes.ALPHABET, k=codes.LENGTH))) in self._codes:
            pass
        self._codes.add(code)
        return (
            vars(game)
            | {"id": copy.id, "code": code, "host_id": copy.players[0]}
            | dict.fromkeys(("created_at", "started_at"), started_at)
            | dict.fromkeys(("active_at", "finished_at"), copy.finished_at)
        )

    def _seat_rows(self, copy: Copy) -> Iterator[dict[str, Any]]:
        for seat in self._patterns[copy.pattern].seats:
            user_id = None if seat.bot else copy.players[seat.index]
            yield vars(seat) | {"game_id": copy.id, "user_id": user_id}

    def _result_rows(self, copy: Copy) -> Iterator[dict[str, Any]]:
        own = {"game_id": copy.id, "finished_at": copy.finished_at}
        cap = {"excluded": Excluded.DAILY_CAP, "is_rated": False} if copy.is_capped else {}
        for result, player in zip(self._patterns[copy.pattern].results, copy.players, strict=True):
            yield vars(result) | own | cap | {"user_id": player, "player": player}

    def _store_moves(self, copies: Sequence[Copy]) -> None:
        """Moves are most of the rows, so the database copies them from a pattern's first use."""
        again = []
        for copy in copies:
            source = self._first_copies.setdefault(copy.pattern, copy.id)
            if source == copy.id:
                own = {"game_id": copy.id, "made_at": copy.finished_at}
                moves = self._patterns[copy.pattern].moves
                many_rows.insert(Move, (vars(move) | own for move in moves), with_ids=False)
            else:
                made_at = connection.ops.adapt_datetimefield_value(copy.finished_at)
                again.append((copy.id, made_at, source))
        table = Move._meta.db_table
        many_rows.run(
            f"INSERT INTO {table} (game_id, made_at, number, seat, text, mover) "
            f"SELECT %s, %s, number, seat, text, mover FROM {table} WHERE game_id = %s",
            again,
        )
