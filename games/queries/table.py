"""A table as everyone may see it. Pages and sockets get this, and never a Game."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils import timezone

from games.errors import NoSuchTable
from games.models import Game, Result, Seat, Status, prepared
from games.rules import PublicView
from games.rules.snapshot import view_from_json, view_to_json

from .farming import have_reached_daily_cap
from .readiness import problems


class Player(NamedTuple):
    seat_id: int
    seat: int
    user_id: int | None
    name: str
    face: str
    account: str  # the profile's name; empty for guests, extra seats and bots
    bot_level: str
    is_extra: bool
    head_start: int
    starts: bool
    is_ready: bool
    style: str
    auto_wild: bool
    is_away: bool
    has_left: bool
    resigned: bool
    place: int | None
    rating_change: int | None


class Setup(NamedTuple):
    """What moves leave alone."""

    code: str
    status: str
    kind: str
    host_id: int | None
    edition: str
    length: str
    wild: str
    last_turn: bool
    upcard: bool
    is_public: bool
    is_rated: bool
    max_seats: int
    capacity: int
    spots: int
    speed: str
    turn_seconds: int
    clock: int
    offers_bots: bool
    seed_hash: str
    ending: str
    rematch_code: str
    rematch_is_secret: bool  # from those who only watched this game
    problems: str  # why it cannot start yet, one reason a line
    remark: str  # why it will not count, or did not


class Table(NamedTuple):
    id: int
    version: int
    revision: int
    deadline: float | None  # Unix time
    due_at: float | None
    timed_out: bool
    log: str
    setup: Setup
    players: tuple[Player, ...]
    view: PublicView | None

    def players_of(self, user_id: int | None) -> tuple[Player, ...]:
        """The seats on this person's device."""
        return tuple(p for p in self.players if p.user_id == user_id) if user_id else ()

    def packed(self) -> list[Any]:
        """Plain values, for another process."""
        return [*self[:-1], self.view and view_to_json(self.view)]

    @classmethod
    def unpacked(cls, values: Sequence[Any]) -> "Table":
        *plain, setup, players, view = values
        return cls._make(
            (
                *plain,
                Setup(*setup),
                tuple(map(Player._make, players)),
                view and view_from_json(view),
            )
        )


def seats_of(game: Game) -> list[Seat]:
    return prepared.seats_with_users(game)


def find_game(code: str) -> Game:
    try:
        return Game.objects.get(code=code)
    except Game.DoesNotExist:
        raise NoSuchTable from None


def load_table(code: str) -> Table:
    return table_of(find_game(code))


def changed_tables(revisions: Mapping[int, int]) -> list[Table]:
    """Those of these games, given as id and revision, that have moved on since."""
    stored = Game.objects.filter(pk__in=revisions).values_list("pk", "revision")
    changed = [pk for pk, revision in stored if revision > revisions[pk]]
    return [table_of(game) for game in Game.objects.filter(pk__in=changed)]


def table_of(
    game: Game, seats: Sequence[Seat] | None = None, view: PublicView | None = None
) -> Table:
    """Pass the seats and the view if they are at hand."""
    if seats is None:
        seats = seats_of(game)
    if view is None and game.snapshot:
        view = game.read_state().view
    results = list(Result.objects.filter(game=game)) if game.status == Status.FINISHED else []
    changes = {r.user_id: round(r.rating_change) for r in results if r.rating_change is not None}
    return Table(
        game.pk,
        game.version,
        game.revision,
        game.deadline.timestamp() if game.deadline else None,
        game.due_at.timestamp() if game.due_at else None,
        game.timed_out,
        game.log,
        _setup(game, seats, results),
        tuple(_player(game, seat, changes.get(seat.user_id or 0)) for seat in seats),
        view,
    )


def _setup(game: Game, seats: Sequence[Seat], results: Sequence[Result]) -> Setup:
    return Setup(
        code=game.code,
        status=str(game.status),
        kind=str(game.kind),
        host_id=game.host_id,
        edition=str(game.edition),
        length=str(game.length),
        wild=game.wild,
        last_turn=game.last_turn,
        upcard=game.upcard,
        is_public=game.is_public,
        is_rated=game.is_rated,
        max_seats=game.max_seats,
        capacity=game.capacity,
        spots=game.spots,
        speed=str(game.speed),
        turn_seconds=game.turn_seconds,
        clock=game.clock,
        offers_bots=game.offers_bots,
        seed_hash=game.seed_hash,
        ending=str(game.ending),
        rematch_code=game.rematch.code if game.rematch else "",
        rematch_is_secret=bool(game.rematch and game.is_public and not game.rematch.is_public),
        problems="\n".join(problems(game, seats)) if game.status == Status.WAITING else "",
        remark=_remark(game, seats, results),
    )


def _player(game: Game, seat: Seat, rating_change: int | None) -> Player:
    user = seat.user
    return Player(
        seat_id=seat.pk,
        seat=seat.index,
        user_id=seat.user_id,
        name=seat.name_at_table(game),
        face=seat.face,
        account=user.username if user and not user.is_guest and not seat.is_extra else "",
        bot_level=str(seat.bot_level),
        is_extra=seat.is_extra,
        head_start=seat.head_start,
        starts=seat.starts,
        is_ready=seat.is_ready,
        style=str(seat.style),
        auto_wild=seat.auto_wild,
        is_away=seat.is_away,
        has_left=seat.left_at is not None,
        resigned=seat.resigned,
        place=seat.place,
        rating_change=rating_change,
    )


def _remark(game: Game, seats: Sequence[Seat], results: Sequence[Result]) -> str:
    if game.status == Status.WAITING and game.is_rated:
        people = {seat.user_id for seat in seats if seat.user_id}
        if have_reached_daily_cap(people, timezone.now()):
            return "You have played each other a lot today, so this game will move no rating"
    return next((result.remark for result in results if result.remark), "")
