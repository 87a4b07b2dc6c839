"""The five statements of a move, written once from the models' own fields.

Building them with the ORM each time cost more than all the rest of a move.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, Generic, TypeVar

from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

from games.accounts.models import User

from .game import Game
from .move import Move
from .seat import Seat

_M = TypeVar("_M", bound=models.Model)

MOVED_FIELDS = (
    *("snapshot", "log", "version", "revision", "turn"),
    *("deadline", "timed_out", "due_at", "active_at"),
)


class _Columns(Generic[_M]):
    def __init__(self, model: type[_M]) -> None:
        fields = model._meta.concrete_fields
        self.model, self.table, self.count = model, model._meta.db_table, len(fields)
        self.sql = ", ".join(f'{self.table}."{field.column}"' for field in fields)
        self._names = [field.attname for field in fields]
        self._times = [n for n, f in enumerate(fields) if isinstance(f, models.DateTimeField)]

    def instance(self, row: Sequence[Any]) -> _M:
        values = list(row)
        for index in self._times:
            if values[index] is not None and values[index].tzinfo is None:  # as SQLite gives it
                values[index] = values[index].replace(tzinfo=UTC)
        # As unpickling does it: Model.__init__ sets each field singly, and sends two signals.
        instance = self.model.__new__(self.model)
        instance.__dict__.update(zip(self._names, values, strict=True), _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        return instance


_game, _seat, _user = _Columns(Game), _Columns(Seat), _Columns(User)

_GAME = f"SELECT {_game.sql} FROM {_game.table} WHERE code = %s"
_SEATS = (
    f"SELECT {_seat.sql}, {_user.sql} FROM {_seat.table} "
    f"LEFT JOIN {_user.table} ON {_user.table}.id = user_id "
    'WHERE game_id = %s ORDER BY "index"'
)
_SESSION = f"SELECT 1 FROM {Session._meta.db_table} WHERE session_key = %s AND expire_date > %s"
_UPDATE = f"UPDATE {_game.table} SET {' = %s, '.join(MOVED_FIELDS)} = %s WHERE id = %s"
_INSERT = (
    f"INSERT INTO {Move._meta.db_table} (game_id, number, seat, text, mover, made_at) "
    "VALUES (%s, %s, %s, %s, %s, %s)"
)


def locked_game(code: str) -> Game | None:
    """Inside a transaction. On SQLite the transaction itself is the lock."""
    rows = _run(_GAME if _is_sqlite() else f"{_GAME} FOR NO KEY UPDATE", code)
    return _game.instance(rows[0]) if rows else None


def seats_with_users(game: Game) -> list[Seat]:
    seats = []
    for row in _run(_SEATS, game.pk):
        seat = _seat.instance(row[: _seat.count])
        seat._state.fields_cache["game"] = game
        seat._state.fields_cache["user"] = seat.user_id and _user.instance(row[_seat.count :])
        seats.append(seat)
    return seats


def session_exists(key: str, now: datetime) -> bool:
    return bool(_run(_SESSION, key, now))


def insert_move(game: Game, seat: int, text: str, mover: str) -> None:
    """The move that brought the game to its version."""
    _run(_INSERT, game.pk, game.version, seat, text, str(mover), game.active_at)


def save_moved_fields(game: Game) -> None:
    _run(_UPDATE, *[getattr(game, name) for name in MOVED_FIELDS], game.pk)


@cache
def _is_sqlite() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "sqlite"


def _run(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    adapt = database.ops.adapt_datetimefield_value
    with database.cursor() as cursor:
        cursor.execute(sql, [adapt(v) if isinstance(v, datetime) else v for v in values])
        return cursor.fetchall() if sql.startswith("SELECT") else []
