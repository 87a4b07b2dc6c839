"""A club's socket, for its members."""

from typing import Any

from games.accounts.models import User
from games.queries.clubs.leaders import club_of_leader
from games.queries.clubs.members import club_of_member
from games.queries.people.sessions import login_by_cookie

from . import runtime
from .club_room import Member
from .listener import Listener, Visit


class ClubConsumer(Listener[Member]):
    @property
    def club_id(self) -> int:
        scope: Any = self.scope
        return int(scope["url_route"]["kwargs"]["club_id"])

    def admit(self, visit: Visit) -> Member:
        login, shows_board = login_by_cookie(visit.session_key), visit.query == b"board"
        user = User(pk=login.user_id) if login else None
        (club_of_leader if shows_board else club_of_member)(self.club_id, user)
        assert login is not None
        return Member(login, visit.language, visit.origin, shows_board)

    def enter(self) -> None:
        runtime.start().clubs.add(self.club_id, self)

    def leave(self) -> None:
        runtime.start().clubs.remove(self.club_id, self)
