"""What a socket must pass to get in, and to stay in."""

import time
from collections import Counter
from typing import Any, NamedTuple

from django.conf import settings
from django.http import parse_cookie
from django.http.request import HttpRequest, split_domain_port, validate_host
from django.utils import translation
from django.utils.translation import gettext as _

from games.tools import limits
from games.tools.errors import TooMany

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
    if _open[network] >= limits.scaled(limits.SOCKETS_PER_ADDRESS):
        raise TooMany(_("Too many tables are open on your network, so updates will be slower."))
    if _open.total() >= limits.scaled(limits.SOCKETS):
        raise TooMany(_("The site is very busy, so updates will be slower."))
    _open[network] += 1


def count_out(network: str) -> None:
    _open[network] -= 1
    if not _open[network]:
        del _open[network]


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
