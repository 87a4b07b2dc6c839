"""Brings together the people who wait for the same quick match, wherever they are waiting.

It moves seats and nothing else. Someone who has stepped away keeps a table, and is paired when
they look at it again.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import connection

from games.accounts.models import User
from games.errors import NoSuchTable
from games.models import Game, Kind, Seat, Status
from games.queries.tables import quick_match_queue
from games.queries.tables.quick_match_queue import Waiting
from games.queries.tables.quick_match_terms import Terms, standard_terms
from games.services.site.write_locks import writing

from .changing import lock, save_and_announce
from .dealing import deal
from .seats import seat_moved, unseat, was_removed

OFFER_BOTS_AFTER = timedelta(seconds=10)
PASS_OVER_SECONDS = 600
_QUEUE_LOCK = 0x7452_4153


def pair_waiting(now: datetime) -> None:
    """Any process may run it at any time. It locks nothing unless there is something to do."""
    for game in quick_match_queue.hosts_with_matched_seats():
        if Waiting.of(game, now).kept_waiting(now):
            take_back_from_host(game.code, now)
    for terms in quick_match_queue.terms_waited_for():
        tables = _fitting(quick_match_queue.tables_for(terms), terms, now)
        if any(table.starts_by_itself for table in tables) or _next_move(tables):
            with holding_queue():
                pair(locked_tables(terms, now), now)


def take_back_from_host(code: str, now: datetime) -> None:
    with suppress(NoSuchTable), holding_queue():
        table = Waiting.of(lock(code), now)
        for seat in table.kept_waiting(now):
            if not table.has_lost_its_host(seat):  # or they would be sat straight down again
                cache.set(_passed_over(table.game, seat.user_id), True, PASS_OVER_SECONDS)
            set_aside(table, seat, now)
            save_and_announce(table.game)


@contextmanager
def holding_queue() -> Iterator[None]:
    """There may be no row to lock, and two people who press at once must still meet."""
    with writing():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_QUEUE_LOCK])
        yield


def locked_tables(terms: Terms, now: datetime) -> list[Waiting]:
    return _fitting([lock(game.code) for game in quick_match_queue.tables_for(terms)], terms, now)


def pair(tables: list[Waiting], now: datetime) -> None:
    for table in tables:
        if table.starts_by_itself:
            deal_and_announce(table, now)
    while move := _next_move(tables):
        source, seat, target = move
        make_room(target, now)
        _move(source, seat, target)
        save_and_announce(source.game)
        deal_and_announce(target, now)


def has_room_for(table: Waiting, user: User) -> bool:
    game = table.game
    if game.status != Status.WAITING or was_removed(game, user.pk):
        return False
    if any(seat.user_id == user.pk for seat in table.seats):
        return False
    if table.is_quick_match:
        return 0 < len(table.present) < game.capacity
    has_room = len(table.seats) < game.capacity or bool(table.can_make_way)
    return (
        has_room and game.is_rated != user.is_guest and not cache.get(_passed_over(game, user.pk))
    )


def make_room(table: Waiting, now: datetime) -> None:
    if len(table.seats) == table.game.capacity:
        set_aside(table, table.can_make_way[0], now)


def set_aside(table: Waiting, seat: Seat, now: datetime) -> None:
    """Give someone a quick match table of their own."""
    game = table.game
    terms = Terms.read(seat.matched_for or str(Terms(game.edition, game.length, game.max_seats)))
    own = Game.objects.create(host_id=seat.user_id, **quick_match_fields(terms, now))
    _move(table, seat, Waiting(own, [], set()))
    save_and_announce(own)


def quick_match_fields(terms: Terms, now: datetime) -> dict[str, object]:
    return {
        "kind": Kind.QUICK,
        "is_public": True,
        "edition": terms.edition,
        "length": terms.length,
        "max_seats": terms.size,
        "due_at": now + OFFER_BOTS_AFTER,
    }


def matched_for(table: Waiting) -> str:
    return "" if table.is_quick_match else str(standard_terms(table.game, table.seats))


def deal_and_announce(table: Waiting, now: datetime) -> None:
    """A host's table is only announced: the host starts it."""
    if table.starts_by_itself:
        deal(table.game, table.seats, now)
    save_and_announce(table.game)


def _fitting(games: list[Game], terms: Terms, now: datetime) -> list[Waiting]:
    """Tables that start by themselves come first."""
    tables = [table for game in games if (table := Waiting.of(game, now)).fits(terms)]
    return sorted(tables, key=lambda table: not table.is_quick_match)


def _next_move(tables: list[Waiting]) -> tuple[Waiting, Seat, Waiting] | None:
    """From a quick match's table to an older one, or else to a host's. So it cannot go round."""
    quick = [
        table for table in tables if table.is_quick_match and table.game.status == Status.WAITING
    ]
    moves = (
        (source, seat, target)
        for target in tables
        for source in quick
        if not target.is_quick_match or source.game.pk > target.game.pk
        for seat in source.present
        if seat.user and has_room_for(target, seat.user)
    )
    return next(moves, None)


def _move(source: Waiting, seat: Seat, target: Waiting) -> None:
    user_id = seat.user_id
    assert user_id is not None
    is_looking = user_id in source.looking
    seat_moved(target.game, target.seats, seat, source.game, matched_for(target), is_looking)
    if is_looking:
        target.looking.add(user_id)
    unseat(source.game, source.seats, [other for other in source.seats if other.user_id == user_id])


def _passed_over(game: Game, user_id: int | None) -> str:
    return f"passed-over:{game.code}:{user_id}"
