"""What lets most moves read nothing, take no lock, and cost one statement.

This process keeps each game as its last move left it. That is only a guess, so the statement
stores the next move only if the database still agrees.
"""

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from games import rules
from games.models import Game, Seat
from games.people.queries.sessions import Login

MOST_GAMES = 1000

# All of a game that a move may change. Anything else needs `Game.save`.
_TIMES = ("deadline", "due_at", "active_at")
MOVED_FIELDS = ("snapshot", "log", "facts", "version", "revision", "turn", "timed_out", *_TIMES)

# By hand, since the ORM takes longer to write it than all the rest of the move does.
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
    "AND (%(device_id)s IN (id, guardian_id) OR guardian_id = "
    "(SELECT co_parent_of_id FROM accounts_user WHERE id = %(device_id)s)) AND is_active "
    "AND NOT EXISTS (SELECT 1 FROM accounts_user WHERE id = child.guardian_id AND NOT is_active))"
)
_INSERT = (
    "INSERT INTO games_move (game_id, number, seat, text, mover, made_at) "
    "SELECT %(game)s, %(version)s, %(seat)s, %(text)s, %(mover)s, %(active_at)s"
)


class Kept(NamedTuple):
    game: Game
    seats: Sequence[Seat]
    state: rules.State


_games: OrderedDict[str, Kept] = OrderedDict()


def keep(game: Game, seats: Sequence[Seat], state: rules.State) -> None:
    """After the commit."""
    take(game.code)
    _games[game.code] = Kept(game, seats, state)
    while len(_games) > MOST_GAMES:
        _games.popitem(last=False)


def take(code: str) -> Kept | None:
    """It is the taker's alone, so two threads never change one game."""
    return _games.pop(code, None)


def store_move(
    game: Game, old_snapshot: str, seat: int, text: str, mover: str, login: Login | None = None
) -> bool:
    """Store a game, one revision on, and the move that brought it there.

    If the game has changed meanwhile, or any row that the login was read from, it stores nothing
    and says so. Whether that login has ended is then for `login_now` to say.
    """
    database, update = connections[DEFAULT_DB_ALIAS], _UPDATE
    values = {name: getattr(game, name) for name in MOVED_FIELDS}
    values.update({name: database.ops.adapt_datetimefield_value(values[name]) for name in _TIMES})
    values.update(game=game.pk, old_snapshot=old_snapshot, seat=seat, text=text, mover=str(mover))
    if login:
        update += _IF_SAME_LOGIN + (_IF_SAME_CHILD if login.is_child else "")
        values.update(login._asdict())
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(f"WITH moved AS ({update} RETURNING 1) {_INSERT} FROM moved", values)
        else:  # SQLite cannot join the two
            with transaction.atomic(savepoint=False):
                cursor.execute(update, values)
                if cursor.rowcount:
                    cursor.execute(_INSERT, values)
        return bool(cursor.rowcount)
