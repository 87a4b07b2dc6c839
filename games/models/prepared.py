"""The statements of a move, written once from the models' own fields.

Building them with the ORM each time cost more than all the rest of a move.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connections, models

from games.accounts.models import User

from .game import Game
from .move import Move
from .seat import Seat

_M = TypeVar("_M", bound=models.Model)

# Their values pass to and from both databases as they are, or as times do here. No subclasses.
PLAIN_FIELDS = (
    *(models.BigAutoField, models.ForeignKey, models.OneToOneField, models.BooleanField),
    *(models.PositiveIntegerField, models.PositiveSmallIntegerField, models.BigIntegerField),
    *(models.IntegerField, models.SmallIntegerField, models.FloatField),
    *(models.CharField, models.EmailField, models.TextField, models.DateTimeField),
)
# Written whether or not they have changed. The rest are written too if any of them has.
MOVED_FIELDS = (
    *("snapshot", "log", "facts", "version", "revision", "turn"),
    *("deadline", "timed_out", "due_at", "active_at"),
)


def _is_plain(field: "models.Field[Any, Any]") -> bool:
    fills_itself = getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
    return type(field) in PLAIN_FIELDS and not fills_itself and not field.has_db_default()


class _Columns(Generic[_M]):
    def __init__(self, model: type[_M]) -> None:
        fields = model._meta.concrete_fields
        for field in fields:
            if not _is_plain(field):
                raise ImproperlyConfigured(
                    f"{field} needs Django to convert or fill in its value, which the statements "
                    f"in {__name__} do not do. Use a plain field, or teach them."
                )
        self.model, self.table, self.count = model, model._meta.db_table, len(fields)
        self.sql = ", ".join(f'{self.table}."{field.column}"' for field in fields)
        # For one table alone. On SQLite, Django reads through a statement each time that it runs.
        self.short_sql = ", ".join(f'"{field.column}"' for field in fields)
        self.columns = {field.attname: field.column for field in fields}
        self._times = [n for n, f in enumerate(fields) if isinstance(f, models.DateTimeField)]

    def instance(self, row: Sequence[Any]) -> _M:
        values = list(row)
        for index in self._times:
            if values[index] is not None and values[index].tzinfo is None:  # as SQLite gives it
                values[index] = values[index].replace(tzinfo=UTC)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.columns, values)


_game, _seat, _user, _move = _Columns(Game), _Columns(Seat), _Columns(User), _Columns(Move)
_OTHER_FIELDS = [name for name in _game.columns if name not in MOVED_FIELDS]
_other_values = attrgetter(*_OTHER_FIELDS)
_MOVE_FIELDS = [field for field in Move._meta.concrete_fields if not field.primary_key]

_GAME = f"SELECT {_game.short_sql} FROM {_game.table} WHERE code = %s"
_SEATS = (
    f"SELECT {_seat.sql}, {_user.sql} FROM {_seat.table} "
    f"LEFT JOIN {_user.table} ON {_user.table}.id = user_id "
    'WHERE game_id = %s ORDER BY "index"'
)
_BARE_SEATS = f'SELECT {_seat.short_sql} FROM {_seat.table} WHERE game_id = %s ORDER BY "index"'
_LOGIN = (
    f"SELECT 1 FROM {Session._meta.db_table}, {_user.table} "
    "WHERE session_key = %s AND expire_date > %s "
    "AND id = %s AND password = %s AND bans_lifted = %s AND is_active"
)
_MOVE_COLUMNS = ", ".join(f'"{field.column}"' for field in _MOVE_FIELDS)
_INSERT = (
    f"INSERT INTO {_move.table} ({_MOVE_COLUMNS}) VALUES ({', '.join(['%s'] * len(_MOVE_FIELDS))})"
)


def locked_game(code: str) -> Game | None:
    """Inside a transaction. On SQLite the transaction itself is the lock."""
    rows = _run(_GAME if _is_sqlite() else f"{_GAME} FOR NO KEY UPDATE", code)
    if not rows:
        return None
    game = _game.instance(rows[0])
    game.__dict__["_as_locked"] = _other_values(game)
    return game


def seats_with_users(game: Game) -> list[Seat]:
    seats = []
    for row in _run(_SEATS, game.pk):
        seat = _seat.instance(row[: _seat.count])
        seat.game = game
        if seat.user_id:
            seat.user = _user.instance(row[_seat.count :])
        seats.append(seat)
    return seats


def bare_seats(game: Game) -> list[Seat]:
    """A move needs nobody's name, and `seat.user` is fetched if it is asked for."""
    return [_seat.instance(row) for row in _run(_BARE_SEATS, game.pk)]


def is_logged_in(key: str, now: datetime, user_id: int, password: str, bans_lifted: int) -> bool:
    return bool(_run(_LOGIN, key, now, user_id, password, bans_lifted))


def insert_move(game: Game, seat: int, text: str, mover: str) -> None:
    """The move that brought the game to its version."""
    given = {"game_id": game.pk, "number": game.version, "seat": seat, "text": text}
    given |= {"mover": str(mover), "made_at": game.active_at}
    _run(
        _INSERT,
        *[given[f.attname] if f.attname in given else f.get_default() for f in _MOVE_FIELDS],
    )


def save_move(game: Game) -> None:
    """Store a game from `locked_game`, as `save` would."""
    before, after = game.__dict__["_as_locked"], _other_values(game)
    names: tuple[str, ...] = MOVED_FIELDS
    if after != before:
        names += tuple(_OTHER_FIELDS)
        game.__dict__["_as_locked"] = after
    _run(_update(names), *[getattr(game, name) for name in names], game.pk)


@cache
def _update(names: tuple[str, ...]) -> str:
    columns = ", ".join(f'"{_game.columns[name]}" = %s' for name in names)
    return f"UPDATE {_game.table} SET {columns} WHERE id = %s"


@cache
def _is_sqlite() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "sqlite"


def _run(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    adapt = database.ops.adapt_datetimefield_value
    with database.cursor() as cursor:
        cursor.execute(sql, [adapt(v) if isinstance(v, datetime) else v for v in values])
        return cursor.fetchall() if sql.startswith("SELECT") else []
