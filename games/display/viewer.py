"""Who is looking. Viewers differ only in their seat and their buttons."""

from collections.abc import Mapping
from typing import NamedTuple

from games.queries.people.sessions import Login
from games.queries.tables.table import Player, Table

from .words import Words

ACE_COOKIE = "ace"


class Viewer(NamedTuple):
    user_id: int | None
    has_account: bool
    origin: str  # the site's address, for invitation links
    ace_as_one: bool = False
    language: str = "en"

    @classmethod
    def of(
        cls, login: Login | None, origin: str, cookies: Mapping[str, str], language: str
    ) -> "Viewer":
        has_account = bool(login and not login.is_guest)
        return cls(
            login and login.user_id, has_account, origin, cookies.get(ACE_COOKIE) == "1", language
        )

    def at(self, table: Table) -> "Viewer":
        """Without what makes no difference at this table, so that watchers share one render."""
        return self if table.players_of(self.user_id) else self._replace(user_id=None)


class Perspective(NamedTuple):
    mine: tuple[Player, ...]  # the seats on this device
    front: Player  # the seat drawn large, at the bottom
    acting: Player | None  # the seat that this viewer may move for now
    words: Words

    @classmethod
    def of(cls, table: Table, viewer: Viewer) -> "Perspective":
        players, view = table.players, table.view
        assert view is not None
        mine = table.players_of(viewer.user_id)
        front = mine[0] if mine else players[0]
        if len(mine) > 1:
            # A shared device faces whichever of its people is playing, or played last.
            front = min(mine, key=lambda p: (p.has_left, (view.turn - p.seat) % len(players)))
        is_due = bool(mine) and front.seat == view.turn and table.setup.status == "playing"
        you = front.seat if len(mine) == 1 else None
        words = Words(
            tuple([player.name for player in players]), you, viewer.ace_as_one, viewer.language
        )
        return cls(mine, front, front if is_due and not front.has_left else None, words)
