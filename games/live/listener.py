"""A socket that only listens, as a club's and the lobby's do. It pings, and is sent JSON."""

from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import Error
from django.http import parse_cookie

from games.accounts.sessions import session_key_in
from games.tools import limits
from games.tools.errors import Refused, TooMany

from . import admission, worker
from .lanes import in_turn
from .plain_consumer import CLOSE_LOGGED_OUT, CLOSE_TOO_MANY, PlainConsumer

_Who = TypeVar("_Who")

PONG = "{}"


class Visit(NamedTuple):
    origin: str
    cookies: dict[str, str]
    language: str
    query: bytes

    @property
    def session_key(self) -> str:
        return session_key_in(self.cookies)


class Listener(PlainConsumer, Generic[_Who]):
    member: _Who
    is_in = False
    network: str | None = None

    def admit(self, visit: Visit) -> _Who:
        """On a worker thread. It may raise `Refused`."""
        raise NotImplementedError

    def enter(self) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        raise NotImplementedError

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get("origin", "")
        if not admission.is_own_origin(origin, headers.get("host", "")):
            await self.close()
            return
        cookies = parse_cookie(headers.get("cookie", ""))
        language = admission.language_of(cookies, headers.get("accept-language", ""))
        visit = Visit(origin, cookies, language, scope.get("query_string", b""))
        network = limits.network((scope.get("client") or [""])[0])
        try:
            admission.count_in(network)
            self.network = network
            self.member = await in_turn("sockets", partial(worker.connects.run, self.admit, visit))
        except TooMany:
            await self.accept()
            await self.close(CLOSE_TOO_MANY)
            return
        except (Refused, Error):
            await self.close()
            return
        self.allowance = admission.Allowance()
        await self.accept()
        self.is_in = True
        self.enter()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_in:
            return
        if self.allowance.spend():
            await self.send_text(PONG)
        else:
            self.let_go()
            await self.close(CLOSE_TOO_MANY)

    async def shut_out(self) -> None:
        self.let_go()
        await self.close(CLOSE_LOGGED_OUT)

    def let_go(self) -> None:
        if self.is_in:
            self.leave()
        if self.network is not None:
            admission.count_out(self.network)
        self.is_in, self.network = False, None
