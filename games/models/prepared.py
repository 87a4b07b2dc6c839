"""Stores a move in hand-written SQL. The ORM would take longer than all the rest of the move."""

from typing import Any, Protocol

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from .seat import OnDevice
from .tables import Game

# All of a game that a move may change. Anything else needs `Game.save`.
MOVED_FIELDS = (
    *("snapshot", "log", "facts", "version", "revision", "turn"),
    *("deadline", "timed_out", "due_at", "active_at"),
)
_FIELDS = [field for field in Game._meta.concrete_fields if field.name in MOVED_FIELDS]

# The revision would do, but for a program that writes through the models and leaves it alone.
_UPDATE = (
    f"UPDATE games_game SET {', '.join(f'{name} = %({name})s' for name in MOVED_FIELDS)} "
    "WHERE id = %(game)s AND revision = %(revision)s - 1 AND snapshot = %(old_snapshot)s "
    "AND status = 'playing' AND NOT is_paused"
)
_IF_SAME_LOGIN = (
    " AND EXISTS (SELECT 1 FROM django_session WHERE session_key = %(session_key)s "
    "AND expire_date > %(active_at)s AND %(session_data)s IN ('', session_data))"
    " AND EXISTS (SELECT 1 FROM accounts_user WHERE id = %(device_id)s "
    "AND password = %(password)s AND bans_lifted = %(bans_lifted)s AND is_active)"
)
_IF_SAME_CHILD = (
    " AND EXISTS (SELECT 1 FROM accounts_user child WHERE id = %(user_id)s "
    "AND %(device_id)s IN (id, guardian_id) AND is_active "
    "AND NOT EXISTS (SELECT 1 FROM accounts_user WHERE id = child.guardian_id AND NOT is_active))"
)
_INSERT = (
    "INSERT INTO games_move (game_id, number, seat, text, mover, made_at) "
    "SELECT %(game)s, %(version)s, %(seat)s, %(text)s, %(mover)s, %(active_at)s"
)


class LoggedIn(OnDevice, Protocol):
    @property
    def is_child(self) -> bool: ...

    def _asdict(self) -> dict[str, Any]: ...


def store_move(
    game: Game, old_snapshot: str, seat: int, text: str, mover: str, login: LoggedIn | None = None
) -> bool:
    """Store a game, one revision on, and the move that brought it there.

    It needs no lock. If the game has changed meanwhile, or any row that the login was read from,
    it stores nothing and says so.
    """
    database, update = connections[DEFAULT_DB_ALIAS], _UPDATE
    values = {f.name: f.get_db_prep_save(getattr(game, f.name), database) for f in _FIELDS}
    values.update(game=game.pk, old_snapshot=old_snapshot, seat=seat, text=text, mover=str(mover))
    if login:
        update += _IF_SAME_LOGIN + (_IF_SAME_CHILD if login.is_child else "")
        values.update(login._asdict())
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(f"WITH moved AS ({update} RETURNING 1) {_INSERT} FROM moved", values)
        else:
            with transaction.atomic(savepoint=False):
                cursor.execute(update, values)
                if cursor.rowcount:
                    cursor.execute(_INSERT, values)
        return bool(cursor.rowcount)
