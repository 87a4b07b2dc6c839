"""A table as everyone may see it. Pages and sockets get this, and never a Game."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import get_language

from games.accounts.models import COUNTING_LEVELS, PLAIN_CARDS
from games.card_sets.queries import pairs_at
from games.models import Excluded, Exit, Game, Result, Seat, Status
from games.models.kinds import KINDS, TableKind
from games.people.queries.scores import score_between
from games.results.queries import have_reached_daily_cap
from games.rules import PublicView, State
from games.rules.snapshot import view_from_json, view_to_json
from games.tables import signals
from games.tools.errors import Damaged, NoSuchTable
from games.words.guest_names import translated_name

from .access import Company, Sitter, unapproved_children
from .integrity import sound_state
from .outcome import NO_OUTCOME, Outcome, claimant, facts_to_tell
from .readiness import (
    Problems,
    has_agreed,
    is_account,
    must_look,
    namesakes_before,
    numbered,
    problems,
    starts_when_ready,
    terms_of,
)


class Player(NamedTuple):
    seat_id: int
    seat: int
    user_id: int | None
    device_id: int | None
    guardian_id: int | None
    is_pupil: bool
    household_id: int | None
    name: str
    has_made_up_name: bool  # which `Table.translated` puts into the reader's language
    namesakes_before: int
    face: str
    card_back: str
    account: str  # the profile's name; empty for guests, extra seats and bots
    bot_level: str
    is_extra: bool
    is_child: bool
    head_start: int
    starts: bool
    is_ready: bool
    style: str
    card_set: str
    own_pairs: str  # of that set, if a grown-up made it
    missed_faces: str
    auto_wild: bool
    is_away: bool
    must_look: bool
    is_matched: bool
    is_banned: bool
    exit: str
    may_claim: bool
    place: int | None
    won: bool
    rating_change: int | None
    wins: int | None  # the running score, this game included

    @property
    def has_left(self) -> bool:
        return self.exit != Exit.STAYED

    @property
    def is_practising(self) -> bool:
        return self.style in COUNTING_LEVELS or self.card_set != PLAIN_CARDS

    @property
    def resigned(self) -> bool:
        return self.exit == Exit.RESIGNED


class Setup(NamedTuple):
    """What moves leave alone."""

    code: str
    status: str
    kind: str
    host_id: int | None
    is_among_friends: bool
    starts_when_ready: bool
    options: dict[str, Any]  # see games.models.options
    capacity: int
    spots: int
    clock: int
    offers_bots: bool
    seed_hash: str
    ending: str
    cut_short: bool
    is_void: bool
    is_damaged: bool
    rematch_code: str
    rematch_is_secret: bool  # from those who only watched this game
    problems: Problems  # why it cannot start yet
    uncounted: str  # why it will not count, or did not: a key of WHY_UNCOUNTED
    club_id: int | None
    is_members_only: bool
    unapproved: list[int]  # in a waiting room: see `unapproved_children`
    terms: str  # in a waiting room
    is_paused: bool
    step: int
    facts: str  # once it is over: see games.rules.facts
    marks: list[str]  # what features have noted of it, so that their slots need no database

    @property
    def table_kind(self) -> TableKind:
        return KINDS[self.kind]


class Position(NamedTuple):
    """All of a Table that an ordinary move changes."""

    version: int
    revision: int
    deadline: float | None
    due_at: float | None
    timed_out: bool
    log: str
    view: PublicView

    @classmethod
    def of(cls, game: Game, view: PublicView) -> "Position":
        times = _unix(game.deadline), _unix(game.due_at)
        return cls(game.version, game.revision, *times, game.timed_out, game.log, view)

    def packed(self) -> list[Any]:
        return [*self[:-1], view_to_json(self.view)]

    @classmethod
    def unpacked(cls, values: Sequence[Any]) -> "Position":
        return cls._make((*values[:-1], view_from_json(values[-1])))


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

    def players_of(self, user_id: int | None, screen_id: int | None = None) -> tuple[Player, ...]:
        """The seats that this person moves, as `Seat.is_moved_by` has them."""
        if not user_id:
            return ()
        return tuple(
            [p for p in self.players if p.user_id == user_id or (p.device_id or 0) == screen_id]
        )

    @property
    def company(self) -> Company:
        setup = self.setup
        people = [
            (p.user_id, p.device_id, p.guardian_id, p.is_pupil, p.household_id)
            for p in self.players
        ]
        return Company(
            self.id,
            setup.code,
            setup.club_id,
            setup.is_members_only,
            setup.options["is_public"],
            setup.is_among_friends,
            is_dealt=bool(self.view or setup.is_damaged),
            sitters=tuple(Sitter._make(person) for person in people if person[0]),
        )

    def after(self, position: Position) -> "Table":
        return self._replace(**position._asdict())

    def translated(self, language: str = "") -> "Table":
        """Into the active language, which a caller may save it asking. Only names differ."""
        return self._replace(players=_translated(self.players, language or get_language()))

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


@lru_cache(maxsize=1024)
def _translated(players: tuple[Player, ...], language: str) -> tuple[Player, ...]:
    names = [translated_name(p.name) if p.has_made_up_name else p.name for p in players]
    return tuple(
        player._replace(name=numbered(name, player.namesakes_before))
        for player, name in zip(players, names, strict=True)
    )


def seats_of(game: Game) -> list[Seat]:
    return list(game.seats.select_related("user"))


def game_by_code(code: str) -> Game | None:
    return Game.objects.filter(code=code).first()


def find_game(code: str) -> Game:
    if game := game_by_code(code):
        return game
    raise NoSuchTable


def load_table(code: str) -> Table:
    return table_of(find_game(code))


def stored_revisions(game_ids: Collection[int]) -> dict[int, int]:
    """Of those that still exist."""
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "revision"))


def table_of(game: Game, seats: Sequence[Seat] | None = None) -> Table:
    """Pass the seats if they are at hand."""
    if seats is None:
        seats = seats_of(game)
    state = None
    with suppress(Damaged):
        state = sound_state(game, seats)
    view = state.view if state else None
    results = list(game.results.all()) if game.status == Status.FINISHED else []
    changes = {r.user_id: round(r.rating_change) for r in results if r.rating_change is not None}
    outcome = NO_OUTCOME
    if view and game.status == Status.FINISHED:
        outcome = Outcome.of(game, seats, view, is_void=any(r.is_void for r in results))
    claiming = claimant(seats) if game.status == Status.PLAYING else None
    return Table(
        game.pk,
        game.version,
        game.revision,
        _unix(game.deadline),
        _unix(game.due_at),
        game.timed_out,
        game.log,
        _setup(game, seats, results, outcome, state),
        tuple(
            _player(game, seats, seat, outcome, changes, wins, may_claim=seat is claiming)
            for seat, wins in zip(seats, _tally(game, seats, outcome), strict=True)
        ),
        view,
    )


def _unix(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None


def _setup(
    game: Game,
    seats: Sequence[Seat],
    results: Sequence[Result],
    outcome: Outcome,
    state: State | None,
) -> Setup:
    # One that closed before its deal is as good as none: the next press makes another.
    rematch = game.rematch if game.rematch and not game.rematch.closed_undealt else None
    is_waiting = game.status == Status.WAITING
    return Setup(
        code=game.code,
        status=str(game.status),
        kind=str(game.kind),
        host_id=game.host_id,
        is_among_friends=game.is_among_friends,
        starts_when_ready=is_waiting and starts_when_ready(game),
        options=game.options,
        capacity=game.capacity,
        spots=game.spots,
        clock=game.clock,
        offers_bots=game.offers_bots,
        seed_hash=game.seed_hash,
        ending=str(game.ending),
        cut_short=outcome.cut_short,
        is_void=outcome.is_void,
        is_damaged=bool(game.started_at and not state),
        rematch_code=rematch.code if rematch else "",
        rematch_is_secret=bool(rematch and game.is_public and not rematch.is_public),
        problems=problems(game, seats) if is_waiting else {},
        uncounted=_uncounted(game, seats, results),
        club_id=game.club_id,
        is_members_only=game.is_members_only,
        unapproved=unapproved_children(game, seats) if is_waiting else [],
        terms=terms_of(game, seats) if is_waiting else "",
        is_paused=game.is_paused,
        step=game.step,
        facts=facts_to_tell(game, state) if state else "",
        marks=signals.loading_table.answers(game=game, seats=seats),
    )


def _player(
    game: Game,
    seats: Sequence[Seat],
    seat: Seat,
    outcome: Outcome,
    changes: Mapping[int | None, int],
    wins: int | None,
    *,
    may_claim: bool,
) -> Player:
    return Player(
        seat_id=seat.pk,
        seat=seat.index,
        user_id=seat.user_id,
        device_id=seat.device_id,
        guardian_id=seat.user.guardian_id if seat.user else None,
        household_id=seat.user.household_id if seat.user else None,
        is_pupil=bool(seat.user and seat.user.is_pupil),
        name=seat.name_at_table(game),
        has_made_up_name=seat.has_made_up_name(game),
        namesakes_before=namesakes_before(game, seats, seat),
        face=seat.face,
        card_back=seat.user.card_back if seat.user and not seat.is_extra else "",
        account=str(seat) if is_account(seat) and not seat.is_banned else "",
        bot_level=str(seat.bot_level),
        is_extra=seat.is_extra,
        is_child=seat.is_child,
        head_start=seat.head_start,
        starts=seat.starts,
        is_ready=has_agreed(game, seats, seat),
        style=str(seat.style),
        card_set=seat.card_set,
        own_pairs=pairs_at(seat),
        missed_faces=seat.missed_faces,
        auto_wild=seat.auto_wild,
        is_away=seat.is_away,
        must_look=must_look(game, seat),
        is_matched=bool(seat.matched_for),
        is_banned=seat.is_banned,
        exit=seat.exit.value,
        may_claim=may_claim,
        place=seat.place,
        won=seat.index in outcome.winners,
        rating_change=changes.get(seat.user_id or 0),
        wins=wins,
    )


def _tally(game: Game, seats: Sequence[Seat], outcome: Outcome) -> Sequence[int | None]:
    """Two people have the score of every other page. Others count from their first game."""
    if all(seat.earlier_wins is None for seat in seats):
        return [None] * len(seats)
    pair = [seat.user_id for seat in seats if seat.user_id and not seat.is_extra]
    if len(pair) == len(seats) == 2:
        return score_between(pair[0], pair[1], until=game.finished_at)
    return [(seat.earlier_wins or 0) + (seat.index in outcome.winners) for seat in seats]


def _uncounted(game: Game, seats: Sequence[Seat], results: Sequence[Result]) -> str:
    if game.status == Status.WAITING and game.is_rated:
        people = {seat.user_id for seat in seats if seat.user_id}
        if have_reached_daily_cap(people, timezone.now()):
            return Excluded.DAILY_CAP.value
    return results[0].uncounted_key if results else ""
