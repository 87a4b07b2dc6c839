"""Who is looking. Viewers differ only in their seat and their buttons."""

from typing import NamedTuple

from games.queries.sessions import Login
from games.queries.table import Player, Table

YOU = "You"


class Viewer(NamedTuple):
    user_id: int | None
    has_account: bool
    origin: str  # the site's address, for invitation links

    @classmethod
    def of(cls, login: Login | None, origin: str) -> "Viewer":
        return cls(login and login.user_id, bool(login and not login.is_guest), origin)

    def at(self, table: Table) -> "Viewer":
        """Without what makes no difference at this table, so that watchers share one render."""
        return self if table.players_of(self.user_id) else self._replace(user_id=None)


class Perspective(NamedTuple):
    mine: tuple[Player, ...]  # the seats on this device
    front: Player  # the seat drawn large, at the bottom
    acting: Player | None  # the seat that this viewer may move for now
    names: tuple[str, ...]  # by seat, with "You" where that is clear

    @classmethod
    def of(cls, table: Table, user_id: int | None) -> "Perspective":
        players, view = table.players, table.view
        assert view is not None
        mine = table.players_of(user_id)
        front = mine[0] if mine else players[0]
        if len(mine) > 1:
            # A shared device faces whichever of its people is playing, or played last.
            front = min(mine, key=lambda p: (p.has_left, (view.turn - p.seat) % len(players)))
        is_due = bool(mine) and front.seat == view.turn and table.setup.status == "playing"
        names = tuple([YOU if len(mine) == 1 and p is front else p.name for p in players])
        return cls(mine, front, front if is_due and not front.has_left else None, names)
