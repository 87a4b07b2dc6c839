"""A club's socket, for its members. Anything that comes in is a ping, and JSON goes out."""

from functools import partial
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error
from django.http import parse_cookie

from games import limits
from games.accounts.models import User
from games.errors import Refused, TooMany
from games.queries.clubs.leaders import club_of_leader
from games.queries.clubs.members import club_of_member
from games.queries.people.sessions import Login, login_by_cookie

from . import admission, runtime, worker
from .club_room import Member
from .consumer import CLOSE_LOGGED_OUT, CLOSE_TOO_MANY
from .lanes import in_turn

PONG = "{}"


class ClubConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    member: Member
    club_id: int | None = None  # while it is in the club's room
    network: str | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._leave()

    async def dispatch(self, message: Any) -> None:
        # As the table's socket does, and for the same reason.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        origin, club_id = headers.get("origin", ""), scope["url_route"]["kwargs"]["club_id"]
        if not admission.is_own_origin(origin, headers.get("host", "")):
            await self.close()
            return
        cookies = parse_cookie(headers.get("cookie", ""))
        network = limits.network((scope.get("client") or [""])[0])
        shows_board = scope.get("query_string") == b"board"
        try:
            admission.count_in(network)
            self.network = network
            key = cookies.get(settings.SESSION_COOKIE_NAME, "")
            admit = partial(_admit, club_id, key, shows_board)
            login = await in_turn("sockets", lambda: worker.connects.run(admit))
        except TooMany:
            await self.accept()
            await self.close(CLOSE_TOO_MANY)
            return
        except (Refused, Error):
            await self.close()
            return
        language = admission.language_of(cookies, headers.get("accept-language", ""))
        self.member = Member(login, language, origin, shows_board)
        self.allowance = admission.Allowance()
        await self.accept()
        self.club_id = club_id
        runtime.start().clubs.add(club_id, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.club_id is None:
            return
        if self.allowance.spend():
            await self.send_text(PONG)
        else:
            self._leave()
            await self.close(CLOSE_TOO_MANY)

    async def send_text(self, text: str) -> None:
        await self.send(text_data=text)

    async def shut_out(self) -> None:
        self._leave()
        await self.close(CLOSE_LOGGED_OUT)

    def _leave(self) -> None:
        if self.club_id is not None:
            runtime.start().clubs.remove(self.club_id, self)
        if self.network is not None:
            admission.count_out(self.network)
        self.club_id = self.network = None


def _admit(club_id: int, session_key: str, shows_board: bool) -> Login:
    login = login_by_cookie(session_key)
    user = User(pk=login.user_id) if login else None
    (club_of_leader if shows_board else club_of_member)(club_id, user)
    assert login is not None
    return login
