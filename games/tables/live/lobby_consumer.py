"""The lobby's socket. Its query is the page's."""

from urllib.parse import parse_qsl

from games.live import runtime
from games.live.listener import Listener, Visit
from games.people.queries.sessions import person_on_socket
from games.tables.queries.lobby import Choice
from games.tools.errors import NotAllowed

from .lobby import Reader


class LobbyConsumer(Listener[Reader]):
    def admit(self, visit: Visit) -> Reader:
        _, login = person_on_socket(visit.cookies)
        if login and login.is_child:
            raise NotAllowed
        choice = Choice.read(dict(parse_qsl(visit.query.decode("latin-1"))))
        return Reader(login, visit.cookies, visit.language, choice)

    def enter(self) -> None:
        runtime.start().lobby.add(self)

    def leave(self) -> None:
        runtime.start().lobby.remove(self)
