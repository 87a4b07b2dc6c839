"""A club's socket, for its members."""

from typing import Any

from games.accounts.models import User
from games.clubs.queries import club_of_leader, club_of_member
from games.live import runtime
from games.live.listener import Listener, Visit
from games.people.queries.sessions import login_by_cookie

from .live import Member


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
