"""Fills an empty site: accounts, their finished games, clubs, and tables for the lobby."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate, combinations
from random import Random
from typing import Any, NamedTuple

from django.contrib.auth.hashers import make_password
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from games import bots, rules
from games.accounts.guests import AVATARS
from games.accounts.models import User
from games.accounts.names import name_key
from games.models import (
    BotLevel,
    Club,
    Edition,
    Ending,
    Excluded,
    Game,
    Length,
    Membership,
    Move,
    Mover,
    Result,
    Seat,
    Status,
    turn_log,
)
from games.results.queries import DAILY_CAP
from games.results.services.ledger import rebuild, results_of
from games.rules.facts import Facts
from games.tables.services import hosting, waiting_room
from games.tools import bulk, codes
from games.tools.errors import Refused
from games.words.guest_names import ADJECTIVES

# Real games between made-up people: played by the rules, so that they replay and check.


class Pattern(NamedTuple):
    """A finished game, unsaved. Its people have the first seats, and stand-in ids from 1."""

    game: Game
    seats: list[Seat]
    moves: list[Move]
    results: list[Result]


def play_pattern(rng: Random, now: datetime) -> Pattern:
    people = rng.choices((1, 2, 3, 4), (25, 55, 12, 8))[0]
    game = Game(
        status=Status.FINISHED,
        ending=Ending.WON,
        edition=rng.choices(Edition.values, (7, 3))[0],
        length=Length.SHORT if people <= 2 and rng.random() < 0.04 else Length.HAND,
        is_public=people > 1 and rng.random() < 0.6,
        finished_at=now,
    )
    game.is_rated = game.is_public and rng.random() < 0.75
    seats = [Seat(index=index, user_id=index + 1, is_away=True) for index in range(people)]
    if people == 1:
        seats.append(Seat(index=1, bot=rng.choice(sorted(bots.BOTS)), bot_level=BotLevel.SHARP))
    moves = _play(game, seats, rng)
    view = game.read_state().view
    for seat, place in zip(seats, rules.placings(view), strict=True):
        seat.place = place
    return Pattern(game, seats, moves, results_of(game, seats, view))


def _play(game: Game, seats: list[Seat], rng: Random) -> list[Move]:
    options = game.for_rules((game.spots,) * len(seats))
    seed = rng.randbytes(32).hex()
    game.first, game.seed_hash = rng.randrange(len(seats)), rules.seed_hash(seed)
    state = rules.new_game(options, seed, game.first)
    moves: list[Move] = []
    facts = Facts.at_the_deal(len(seats))
    while (view := state.view).winner is None:
        text = bots.choose(view, bots.SHARP, rng)
        state, events = rules.apply(state, text)
        facts = facts.after(view, events, state.view)
        game.log = turn_log.append(game.log, view.turns, events)
        mover = Mover.BOT if seats[view.turn].bot else Mover.PERSON
        moves.append(Move(number=len(moves) + 1, seat=view.turn, text=text, mover=mover))
    game.write_state(state)
    game.facts = facts.to_text()
    game.version = game.revision = len(moves)
    return moves


# Writes months of finished games, each a copy of a pattern with other people in its seats.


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
        bulk.insert(Game, map(self._game_row, copies), with_ids=True)
        bulk.insert(Seat, (row for c in copies for row in self._seat_rows(c)), with_ids=False)
        bulk.insert(Result, results, with_ids=False)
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
                bulk.insert(Move, (vars(move) | own for move in moves), with_ids=False)
            else:
                made_at = connection.ops.adapt_datetimefield_value(copy.finished_at)
                again.append((copy.id, made_at, source))
        table = Move._meta.db_table
        bulk.run(
            f"INSERT INTO {table} (game_id, made_at, number, seat, text, mover) "
            f"SELECT %s, %s, number, seat, text, mover FROM {table} WHERE game_id = %s",
            again,
        )


ACCOUNTS_PER_CLUB = 60
ACCOUNTS_PER_OPEN_TABLE = 100


@transaction.atomic
def fill_site(accounts: int, results: int, seed: int, advance: Callable[[int], object]) -> None:
    """All or nothing. `advance` hears of each result twice: when written, and when counted."""
    if Game.objects.exists() or User.objects.filter(is_staff=False).exists():
        raise Refused(
            "This site already has players or games, so it was left alone. "
            "Point TRASH_DATA_DIR at an empty folder, or DATABASE_URL at an empty database."
        )
    rng, now = Random(seed), timezone.now()
    first = 1 + (User.objects.aggregate(last=Max("pk"))["last"] or 0)
    players = range(first, first + accounts)
    bulk.insert(User, _account_rows(players, rng, now), with_ids=True)
    History(players, results, rng, now).write(advance)
    with connection.cursor() as cursor:
        for sql in connection.ops.sequence_reset_sql(no_style(), [User, Game]):
            cursor.execute(sql)
    rebuild(advance)
    _add_clubs(players, rng)
    _open_tables(players, rng)


def _account_rows(players: Sequence[int], rng: Random, now: datetime) -> Iterator[dict[str, Any]]:
    # Nobody can log in to these accounts.
    blank = vars(User(password=make_password(None), last_seated_at=now))
    taken = set(User.objects.values_list("name_key", flat=True))
    for player in players:
        avatar = rng.choice(AVATARS)
        name = f"{rng.choice(ADJECTIVES)}{avatar.title()}{rng.randrange(10)}"
        while name_key(name) in taken:
            name += str(rng.randrange(10))
        taken.add(name_key(name))
        yield blank | {
            "id": player,
            "username": name,
            "name_key": name_key(name),
            "avatar": avatar,
            "date_joined": now - SPAN - timedelta(days=rng.randrange(1, 200)),
        }


def _add_clubs(players: Sequence[int], rng: Random) -> None:
    starts = range(0, len(players), ACCOUNTS_PER_CLUB)
    clubs = Club.objects.bulk_create(
        Club(name=f"The {rng.choice(ADJECTIVES)} Raccoons") for _ in starts
    )
    Membership.objects.bulk_create(
        Membership(club=club, user_id=player)
        for club, start in zip(clubs, starts, strict=True)
        for player in players[start : start + FAMILY_SIZE]
    )


def _open_tables(players: Sequence[int], rng: Random) -> None:
    """Every other one is waiting, and the rest have been dealt."""
    for number in range(2 + len(players) // ACCOUNTS_PER_OPEN_TABLE):
        host, other = User.objects.filter(pk__in=rng.sample(players, 2)).order_by("pk")
        game = hosting.open_table(host, is_public=True, edition=rng.choice(Edition.values))
        if number % 2:
            waiting_room.join(game.code, other)
            hosting.start(game.code, host)
