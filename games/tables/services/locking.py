"""The frame around every change to a table: lock it, store it, and only then announce it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Game, Seat, Status
from games.models.seat import moved_by
from games.tables.queries.integrity import refusing_damage
from games.tables.queries.table import seats_of, table_of
from games.tables.signals import table_changed
from games.tools.errors import NoSuchTable, NotAllowed, Refused
from games.tools.signals import announce


def lock(code: str) -> Game:
    """Inside a transaction, which on SQLite is itself the lock."""
    try:
        return Game.objects.select_for_update(no_key=True).get(code=code)
    except Game.DoesNotExist:
        raise NoSuchTable from None


@contextmanager
def locked(code: str, *, with_users: bool = False) -> Iterator[tuple[Game, list[Seat]]]:
    """A transaction, with the game locked, and its seats. A move needs nobody's name."""
    with transaction.atomic():
        game = lock(code)
        seats = seats_of(game) if with_users else list(game.seats.all())
        with refusing_damage(game, seats):
            yield game, seats


@contextmanager
def changing(code: str) -> Iterator[tuple[Game, list[Seat]]]:
    """As `locked`, and the game is saved afterwards. Its seats are not."""
    with locked(code, with_users=True) as (game, seats):
        yield game, seats
        save_and_announce(game)


def save_and_announce(game: Game) -> None:
    game.revision += 1
    game.save()
    announce(table_changed, table=table_of(game))


def pass_host_on(game: Game, seats: Sequence[Seat]) -> None:
    """If the host has gone, give the controls to the next person, one who is here if possible."""
    people = [seat for seat in seats if not seat.is_played_by_computer]
    if game.table_kind.is_run_by_club:
        return
    if people and all(seat.user_id != game.host_id for seat in people):
        game.host_id = min(people, key=lambda seat: seat.is_away).user_id


# What a request must meet before it changes a table.


def require_host(game: Game, user: User) -> None:
    if game.host_id != user.pk and not game.seats.filter(moved_by(user), user=game.host_id):
        raise NotAllowed(_("Only the host can do that."))


def require_status(game: Game, status: Status) -> None:
    if game.status == status:
        return
    if game.is_over:
        raise Refused(_("This game is over."))
    started = game.status == Status.PLAYING
    raise Refused(
        _("This game has already started.") if started else _("This game has not started yet.")
    )


def require_waiting_host(game: Game, user: User) -> None:
    require_host(game, user)
    require_status(game, Status.WAITING)
    if game.table_kind.starts_when_full:
        raise NotAllowed(
            _("A quick match has fixed rules, fills its own seats and starts by itself.")
        )


def own_seats(seats: Sequence[Seat], user: User) -> list[Seat]:
    """The seats on this person's device; there must be one."""
    mine = [seat for seat in seats if seat.is_moved_by(user)]
    if not mine:
        raise NotAllowed(_("You have no seat at this table."))
    return mine


def seat_by_id(seats: Sequence[Seat], seat_id: int) -> Seat:
    for seat in seats:
        if seat.pk == seat_id:
            return seat
    raise Refused(_("That player is no longer at this table."))
