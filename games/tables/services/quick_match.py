"""Brings together the people who wait for the same quick match, wherever they are waiting.

It moves seats and nothing else. Someone who has stepped away keeps a table, and is paired when
they look at it again.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import BotLevel, Edition, Game, Kind, Length, Seat, Status
from games.tables.queries import quick_match as quick_match_queries
from games.tables.queries.quick_match import Waiting
from games.tables.queries.readiness import QuickMatchTerms, standard_terms
from games.tables.queries.table import find_game
from games.tools.errors import NoSuchTable, NotForChildren, Refused
from games.tools.write_locks import writing

from .consent import agree
from .dealing import deal, deal_if_ready
from .hosting import open_table
from .locking import changing, lock, own_seats, require_status, save_and_announce
from .presence import seen_on_page
from .seats import seat_bot, seat_moved, seat_person, unseat, was_removed

OFFER_BOTS_AFTER = timedelta(seconds=10)
PASS_OVER_SECONDS = 600
_QUEUE_LOCK = 0x7452_4153


def pair_waiting(now: datetime) -> None:
    """Any process may run it at any time. It locks nothing unless there is something to do."""
    for game in quick_match_queries.hosts_with_matched_seats():
        if Waiting.of(game, now).kept_waiting(now):
            take_back_from_host(game.code, now)
    for terms in quick_match_queries.terms_waited_for():
        tables = _fitting(quick_match_queries.tables_for(terms), terms, now)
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


def locked_tables(terms: QuickMatchTerms, now: datetime) -> list[Waiting]:
    return _fitting([lock(game.code) for game in quick_match_queries.tables_for(terms)], terms, now)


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
    terms = QuickMatchTerms.read(
        seat.matched_for or str(QuickMatchTerms(game.edition, game.length, game.max_seats))
    )
    own = Game.objects.create(host_id=seat.user_id, **quick_match_fields(terms, now))
    _move(table, seat, Waiting(own, [], set()))
    save_and_announce(own)


def quick_match_fields(terms: QuickMatchTerms, now: datetime) -> dict[str, object]:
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


def _fitting(games: list[Game], terms: QuickMatchTerms, now: datetime) -> list[Waiting]:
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


# What a press of Quick match does, and the way out when nobody comes.


def quick_match(
    user: User, edition: str = Edition.CLASSIC, length: str = Length.HAND, size: int = 2
) -> Game:
    """Sit down with whoever is looking for the same game, or open a table to wait at."""
    if user.is_child:
        raise NotForChildren
    terms = QuickMatchTerms(edition, length, size)
    if code := quick_match_queries.own_table(user.pk, terms):
        game = find_game(code)
        seen_on_page(game.pk, user, timezone.now())
        pair_waiting(timezone.now())
        return quick_match_queries.moved_to(game, user.pk) or find_game(code)
    with holding_queue():
        now = timezone.now()
        for table in locked_tables(terms, now):
            if user.pk in table.looking and table.is_quick_match:
                return table.game  # from another tab, a moment ago
            if has_room_for(table, user):
                make_room(table, now)
                seat_person(table.game, table.seats, user, matched_for=matched_for(table))
                table.looking.add(user.pk)
                deal_and_announce(table, now)
                return table.game
        return open_table(user, is_rated=not user.is_guest, **quick_match_fields(terms, now))


def fill_with_bots(code: str, user: User) -> None:
    """Stop waiting for a quick match: computers take the empty seats, and it is not rated."""
    with changing(code) as (game, seats):
        mine = own_seats(seats, user)
        require_status(game, Status.WAITING)
        if not game.offers_bots:
            raise Refused(_("Give people a few more seconds to arrive."))
        for seat in mine:
            agree(game, seat)
        now = timezone.now()
        table = Waiting.of(game, now, seats)
        for seat in table.absent:
            set_aside(table, seat, now)
        game.was_public = True
        game.is_public = len(seats) > 1  # alone, there is nobody to keep waiting, and so no clock
        while len(seats) < game.capacity:
            seat_bot(game, seats, BotLevel.SHARP)
        deal_if_ready(game, seats)
