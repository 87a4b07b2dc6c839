"""The frame around every change to a table: lock it, store it, and only then announce it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal

from games.errors import NoSuchTable
from games.models import Game, Seat
from games.queries.tables.soundness import refusing_damage
from games.queries.tables.table import seats_of, table_of

from .events import table_changed


def announce(event: Signal, **news: object) -> None:
    transaction.on_commit(lambda: event.send(None, **news), robust=True)


def lock(code: str) -> Game:
    """Inside a transaction, which on SQLite is itself the lock."""
    try:
        return Game.objects.select_for_update(no_key=True).get(code=code)
    except Game.DoesNotExist:
        raise NoSuchTable from None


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
    announce(table_changed, table=table_of(game))


def pass_host_on(game: Game, seats: Sequence[Seat]) -> None:
    """If the host has gone, give the controls to the next person, one who is here if possible."""
    people = [seat for seat in seats if not seat.is_played_by_computer]
    if game.table_kind.is_run_by_club:
        return
    if people and all(seat.user_id != game.host_id for seat in people):
        game.host_id = min(people, key=lambda seat: seat.is_away).user_id
