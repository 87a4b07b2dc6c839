"""The frame around every change to a table: lock it, store it, and only then announce it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal

from games.accounts.models import User
from games.errors import NoSuchTable, NotAllowed, Refused
from games.models import Game, Kind, Seat, Status, prepared
from games.queries.soundness import refusing_damage
from games.queries.table import Table, seats_of, table_of

# Sent after the commit, with `table`.
table_changed = Signal()


def announce(table: Table) -> None:
    transaction.on_commit(lambda: table_changed.send(None, table=table), robust=True)


def lock(code: str) -> Game:
    """Inside a transaction."""
    if game := prepared.locked_game(code):
        return game
    raise NoSuchTable


@contextmanager
def changing(code: str) -> Iterator[tuple[Game, list[Seat]]]:
    """Yield the locked game and its seats. The game is saved afterwards; seats are not."""
    with transaction.atomic():
        game = lock(code)
        seats = seats_of(game)
        with refusing_damage(game, seats):
            yield game, seats
        save_and_announce(game)


def save_and_announce(game: Game) -> None:
    game.revision += 1
    game.save()
    announce(table_of(game))


def require_host(game: Game, user: User) -> None:
    if game.host_id != user.pk:
        raise NotAllowed("Only the host can do that.")


def require_status(game: Game, status: Status) -> None:
    if game.status == status:
        return
    if game.is_over:
        raise Refused("This game is over.")
    started = game.status == Status.PLAYING
    raise Refused("This game has already started." if started else "This game has not started yet.")


def require_waiting_host(game: Game, user: User) -> None:
    require_host(game, user)
    require_status(game, Status.WAITING)
    if game.kind == Kind.QUICK:
        raise NotAllowed("A quick match has fixed rules, fills its own seats and starts by itself.")


def own_seats(seats: Sequence[Seat], user: User) -> list[Seat]:
    """The seats on this person's device; there must be one."""
    mine = [seat for seat in seats if seat.user_id == user.pk]
    if not mine:
        raise NotAllowed("You have no seat at this table.")
    return mine


def seat_by_id(seats: Sequence[Seat], seat_id: int) -> Seat:
    for seat in seats:
        if seat.pk == seat_id:
            return seat
    raise Refused("That player is no longer at this table.")


def pass_host_on(game: Game, seats: Sequence[Seat]) -> None:
    """If the host has gone, give the controls to the next person, one who is here if possible."""
    people = [seat for seat in seats if not seat.is_played_by_computer]
    if people and all(seat.user_id != game.host_id for seat in people):
        game.host_id = min(people, key=lambda seat: seat.is_away).user_id
