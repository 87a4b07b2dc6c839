"""What a socket must pass to get in, and to stay in."""

import time
from collections import Counter
from typing import Any, NamedTuple

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error
from django.http import parse_cookie
from django.http.request import HttpRequest, split_domain_port, validate_host
from django.utils import translation
from django.utils.translation import gettext as _

from games.tools import limits
from games.tools.errors import Refused, TooMany

CLOSE_LOGGED_OUT = 4401
CLOSE_GONE = 4404
CLOSE_TOO_MANY = 4429

_open: Counter[str] = Counter()


class Handshake(NamedTuple):
    """What a socket said of itself as it opened."""

    origin: str
    host: str
    network: str
    cookies: dict[str, str]
    language: str
    query: bytes
    route: dict[str, Any]  # the named parts of its address

    @classmethod
    def of(cls, scope: Any) -> "Handshake":
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        request = HttpRequest()  # so that the language is chosen as a page's is
        request.COOKIES = parse_cookie(headers.get("cookie", ""))
        request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
        return cls(
            origin=headers.get("origin", ""),
            host=headers.get("host", ""),
            network=limits.network((scope.get("client") or [""])[0]),
            cookies=request.COOKIES,
            language=translation.get_language_from_request(request),
            query=scope.get("query_string", b""),
            route=scope["url_route"]["kwargs"],
        )

    @property
    def is_from_this_site(self) -> bool:
        """Cookies travel with a socket from any page, so only our own pages may open one."""
        if not validate_host(split_domain_port(self.host)[0], settings.ALLOWED_HOSTS):
            return False
        own = (f"http://{self.host}", f"https://{self.host}", *settings.CSRF_TRUSTED_ORIGINS)
        return self.origin.lower() in map(str.lower, own)


def count_in(network: str) -> None:
    if _open[network] >= limits.scaled(limits.SOCKETS_PER_ADDRESS, is_for_a_crowd=True):
        raise TooMany(_("Too many tables are open on your network, so updates will be slower."))
    if open_sockets() >= limits.scaled(limits.SOCKETS):
        raise TooMany(_("The site is very busy, so updates will be slower."))
    _open[network] += 1


def count_out(network: str) -> None:
    _open[network] -= 1
    if not _open[network]:
        del _open[network]


def open_sockets() -> int:
    return _open.total()


class Allowance:
    """One socket's messages: a token bucket."""

    __slots__ = ("_burst", "_counted_at", "_rate", "_tokens")

    def __init__(self) -> None:
        self._rate = limits.scaled(limits.MESSAGES_PER_SECOND)
        self._tokens = self._burst = float(limits.scaled(limits.MESSAGE_BURST))
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._tokens + (now - self._counted_at) * self._rate, self._burst) - 1
        self._counted_at = now
        return self._tokens >= 0

    def refund(self) -> None:
        self._tokens += 1


class BaseConsumer(AsyncWebsocketConsumer):
    """Every socket. It hears its client alone: a hub listens to the channel layer once for all."""

    channel_layer_alias = "none"
    handshake: Handshake
    is_in = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.let_go()

    async def dispatch(self, message: Any) -> None:
        """Channels' own first hops to one shared thread, to close connections that we never use."""
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def enter(self) -> None:
        """Find out who this is, and accept them or raise `Refused`."""
        raise NotImplementedError

    async def answer(self, text: str | None) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        """Undo as much of `enter` as was done."""
        raise NotImplementedError

    async def notify(self, reason: str) -> None:
        """Say why the socket is about to close, if its page can show that."""

    async def connect(self) -> None:
        self.handshake = Handshake.of(self.scope)
        if not self.handshake.is_from_this_site:
            await self.close()
            return
        translation.activate(self.handshake.language)  # for this socket's task alone
        try:
            count_in(self.handshake.network)
            self.is_in, self.allowance = True, Allowance()
            await self.enter()
        except TooMany as refusal:
            await self.accept()
            await self.shut_out(CLOSE_TOO_MANY, str(refusal))
        except (Refused, Error):
            await self.shut_out()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_in:
            return
        if self.allowance.spend():
            await self.answer(text_data)
        else:
            await self.shut_out(CLOSE_TOO_MANY, _("That is too many messages at once."))

    async def send_text(self, text: str) -> None:
        await self.send(text_data=text)

    async def login_has_ended(self) -> None:
        # The browser may hold a newer cookie, as after signing up in another tab.
        await self.shut_out(CLOSE_LOGGED_OUT)

    async def shut_out(self, code: int | None = None, reason: str = "") -> None:
        self.let_go()
        if reason:
            await self.notify(reason)
        await self.close(code)

    def let_go(self) -> None:
        if self.is_in:
            self.is_in = False
            count_out(self.handshake.network)
            self.leave()
