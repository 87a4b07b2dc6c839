"""Tables that the site sets up: a quick match, and a rematch."""

from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from games import limits
from games.accounts.models import User
from games.errors import Refused
from games.models import BotLevel, Edition, Game, Kind, Length, Seat, Status
from games.queries.lobby import fitting_tables
from games.queries.table import seats_of

from .changes import changing, lock, own_seats, require_status, save_and_announce
from .presence import lease_for_page, seen_on_page
from .seating import be_ready, deal_if_full, deal_if_ready
from .seats import seat_bot, seat_person, unseat, was_removed
from .tables import open_table, play_now

OFFER_BOTS_AFTER = timedelta(seconds=10)
_QUICK_MATCH_LOCK = 0x7452_4153

_KEPT_OPTIONS = (
    *("club_id", "edition", "length", "wild", "last_turn", "upcard"),
    *("is_public", "is_rated", "max_seats", "speed", "turn_seconds"),
)
_KEPT_OF_A_SEAT = (
    *("user", "bot", "bot_level", "is_extra", "extra_name", "extra_avatar", "nickname"),
    *("head_start", "starts", "style", "auto_wild", "is_away"),
)


@transaction.atomic
def quick_match(
    user: User, edition: str = Edition.CLASSIC, length: str = Length.HAND, size: int = 2
) -> Game:
    """Join the oldest public table that fits, or open one."""
    if connection.vendor == "postgresql":
        # There may be no row to lock, and two people who press at once must still meet.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_QUICK_MATCH_LOCK])
    for code in fitting_tables(user, edition, length, size):
        game = lock(code)
        seats = seats_of(game)
        if game.status != Status.WAITING or was_removed(game, user.pk):
            continue
        if any(seat.user_id == user.pk for seat in seats):
            seen_on_page(game.pk, user.pk, timezone.now())
            return game
        if len(seats) < game.capacity:
            seat_person(game, seats, user)
            deal_if_full(game, seats)
            save_and_announce(game)
            return game
    return open_table(
        user,
        kind=Kind.QUICK,
        is_public=True,
        is_rated=not user.is_guest,
        edition=edition,
        length=length,
        max_seats=size,
        due_at=timezone.now() + OFFER_BOTS_AFTER,
    )


def fill_with_bots(code: str, user: User) -> None:
    """Stop waiting for a quick match: computers take the empty seats, and it is not rated."""
    with changing(code) as (game, seats):
        own_seats(seats, user)
        require_status(game, Status.WAITING)
        if not game.offers_bots:
            raise Refused("Give people a few more seconds to arrive.")
        unseat(game, seats, [seat for seat in seats if seat.is_away and seat.user_id != user.pk])
        while len(seats) < game.capacity:
            seat_bot(game, seats, BotLevel.SHARP)
        deal_if_ready(game, seats)


def rematch(code: str, user: User, *, full_match: bool = False) -> str:
    """The code of the one game that follows this one; the first to ask creates it."""
    with changing(code) as (game, seats):
        own_seats(seats, user)
        if not game.is_over or not game.snapshot:
            raise Refused("A rematch comes after a game.")
        if game.rematch is None:
            lesson = game.kind == Kind.LESSON
            game.rematch = play_now(user) if lesson else _copy(game, seats, user, full_match)
        following = lock(game.rematch.code)
        if following.status == Status.WAITING and following.seats.filter(user=user).exists():
            be_ready(following.code, user)
    return following.code


def _copy(old: Game, old_seats: list[Seat], user: User, full_match: bool) -> Game:
    limits.TABLES.spend(user.pk)
    kept = [seat for seat in old_seats if seat.bot or (seat.user and seat.user.is_active)]
    game = Game(**{field: getattr(old, field) for field in _KEPT_OPTIONS})
    host_is_here = any(seat.user_id == old.host_id and not seat.is_away for seat in kept)
    game.host_id = old.host_id if old.host_id and host_is_here else user.pk
    if full_match:
        game.length = Length.MATCH
    game.save()
    seats, now = [], timezone.now()
    for index, old_seat in enumerate(kept):
        seat = Seat(game=game, index=index, **{f: getattr(old_seat, f) for f in _KEPT_OF_A_SEAT})
        if seat.user_id == user.pk:
            seat.is_away = False
        elif seat.user_id:
            # Nobody is dealt in while they are gone, or has their rating staked for them.
            seat.is_ready = not (game.is_rated or seat.is_away)
        seat.save()
        if seat.user_id and not seat.is_away:
            lease_for_page(game.pk, seat.user_id, now)
        seats.append(seat)
    deal_if_ready(game, seats)
    save_and_announce(game)
    return game
