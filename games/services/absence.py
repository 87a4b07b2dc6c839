"""People who leave a running game, for good or for a while, and come back."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.core import signing
from django.db import transaction
from django.utils import timezone

from games.accounts.models import User
from games.errors import NotAllowed, Refused
from games.models import OPEN, Game, Seat, Status
from games.queries.table import find_game, seats_of

from . import pace
from .changes import (
    changing,
    lock,
    own_seats,
    pass_host_on,
    require_host,
    require_status,
    seat_by_id,
)
from .finish import finish
from .presence import lease_for_page
from .seats import unseat

SEAT_LINK_LIFE = timedelta(days=2)
_SEAT_LINK_SALT = "games.seat-link"


def resign(code: str, user: User, seat_id: int | None = None) -> None:
    """Give up one seat on this device, or all of them."""
    with changing(code) as (game, seats):
        mine = own_seats(seats, user)
        require_status(game, Status.PLAYING)
        if seat_id is not None:
            mine = [seat_by_id(mine, seat_id)]
        give_up(game, seats, mine, timezone.now(), for_good=True)


def hand_to_bot(code: str, user: User | None, seat_id: int) -> None:
    """Another player's way past someone who is absent, or with no `user`, an admin's."""
    with changing(code) as (game, seats):
        require_status(game, Status.PLAYING)
        seat = seat_by_id(seats, seat_id)
        now = timezone.now()
        if user is not None:
            _require_right_to_replace(game, seats, user, seat, now)
        if seat.is_played_by_computer:
            raise Refused("The computer already plays that seat.")
        give_up(game, seats, [seat], now, for_good=False)


def take_back(code: str, user: User) -> None:
    with changing(code) as (game, seats):
        mine = [seat for seat in own_seats(seats, user) if not seat.resigned]
        require_status(game, Status.PLAYING)
        if not mine:
            raise Refused("You have resigned from this game.")
        _return_to(game, seats, mine)


def give_up(
    game: Game, seats: Sequence[Seat], leaving: Sequence[Seat], now: datetime, *, for_good: bool
) -> None:
    """A bot plays these seats on, unless too few are left. The caller holds the lock, and saves."""
    for seat in leaving:
        seat.left_at = seat.left_at or now
        seat.resigned |= for_good
        seat.save(update_fields=["left_at", "resigned"])
    pass_host_on(game, seats)
    no_people = all(seat.is_played_by_computer for seat in seats)
    if no_people or sum(not seat.resigned for seat in seats) < 2:
        finish(game, seats, now)
    else:
        pace.schedule(game, seats[game.turn], game.read_state().view, now)


@transaction.atomic
def leave_every_table(user: User) -> None:
    """Before a ban or a deletion: leave waiting rooms, and resign running games."""
    # An ending locks its game and then its people, so take every game before the first ending.
    for code in [lock(code).code for code in _open_codes(user)]:
        with changing(code) as (game, seats):
            mine = [seat for seat in seats if seat.user_id == user.pk]
            if game.status == Status.WAITING:
                unseat(game, seats, mine)
            elif game.status == Status.PLAYING:
                give_up(game, seats, mine, timezone.now(), for_good=True)


def refresh_tables(user: User) -> None:
    """Show a new name or face at every open table of this person's."""
    for code in _open_codes(user):
        with changing(code):
            pass


@transaction.atomic
def move_open_seats(guest: User, account: User) -> None:
    """A guest has logged in: their open games become the account's."""
    for code in _open_codes(guest):
        with changing(code) as (game, seats):
            _transfer(game, seats, guest, account)


def seat_link_token(code: str, user: User, seat_id: int) -> str:
    """For the host to send to a guest who has lost their device's cookie. It works once."""
    game = find_game(code)
    require_host(game, user)
    seat = seat_by_id(seats_of(game), seat_id)
    require_status(game, Status.PLAYING)
    if seat.user is None or not seat.user.is_guest or seat.user == user or seat.resigned:
        raise Refused("A seat link is for a guest. Someone with an account just logs in.")
    if game.is_public:
        raise NotAllowed("Seat links are for private tables.")
    return signing.dumps([seat.pk, seat.user_id], salt=_SEAT_LINK_SALT)


def seat_of_link(game: Game, seats: Sequence[Seat], token: str) -> Seat:
    try:
        seat_id, user_id = signing.loads(token, salt=_SEAT_LINK_SALT, max_age=SEAT_LINK_LIFE)
    except (signing.BadSignature, UnicodeError):
        seat_id = user_id = None
    require_status(game, Status.PLAYING)
    for seat in seats:
        is_guest = seat.user is not None and seat.user.is_guest
        if (seat.pk, seat.user_id) == (seat_id, user_id) and is_guest and not seat.resigned:
            return seat
    raise Refused("This link has been used, or is too old. Ask the host for a new one.")


def claim_seat(code: str, user: User, token: str) -> None:
    with changing(code) as (game, seats):
        seat = seat_of_link(game, seats, token)
        assert seat.user is not None
        mine = [other for other in seats if other.user_id == seat.user_id and not other.resigned]
        if seat.user != user:
            if any(other.user_id == user.pk for other in seats):
                raise Refused("You already have a seat here. Open this link on the other device.")
            if user.is_guest and not seat.is_extra:
                seat.nickname = seat.name_at_table(game)
            _transfer(game, seats, seat.user, user)
        _return_to(game, seats, mine)


def _open_codes(user: User) -> list[str]:
    seats = Seat.objects.filter(user=user, place=None, game__status__in=OPEN)
    return sorted(set(seats.values_list("game__code", flat=True)))


def _transfer(game: Game, seats: Sequence[Seat], old: User, new: User) -> None:
    already_seated = any(seat.user_id == new.pk for seat in seats)
    for seat in seats:
        if seat.user_id != old.pk:
            continue
        if already_seated and not seat.is_extra:
            seat.is_extra, seat.extra_name, seat.extra_avatar = True, old.guest_name, old.avatar
        if not new.is_guest and not seat.is_extra:
            seat.nickname = ""
        seat.user, seat.is_away = new, False
        seat.save()
    if game.host_id == old.pk:
        game.host = new
    lease_for_page(game.pk, new.pk, timezone.now())


def _return_to(game: Game, seats: Sequence[Seat], returning: Sequence[Seat]) -> None:
    for seat in returning:
        seat.left_at = None
        seat.save(update_fields=["left_at"])
    pace.schedule(game, seats[game.turn], game.read_state().view, timezone.now())


def _require_right_to_replace(
    game: Game, seats: Sequence[Seat], user: User, seat: Seat, now: datetime
) -> None:
    if all(mine.is_played_by_computer for mine in own_seats(seats, user)):
        raise NotAllowed("Only someone who is still playing can do that.")
    if game.turn_seconds:
        raise Refused("This table has a clock, which looks after absent players.")
    wandered_off = seat.index == game.turn and now - game.active_at >= pace.WANDERED_OFF
    if not (seat.is_away or wandered_off or seat.user_id == user.pk):
        raise Refused(f"{seat.name_at_table(game)} is still here. Give them a minute or two.")
