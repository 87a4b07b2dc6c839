"""Where the site is reached, and which proxies may say who is calling."""

import ipaddress
import re
from typing import NamedTuple

from trash_site.errors import SetupError

from . import environment

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

EXAMPLE = "https://trash.example.org"
LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
HOST = re.compile(r"\.?[a-z0-9-]+(\.[a-z0-9-]+)*|\[[a-f0-9:.]+\]")


class PublicAddress(NamedTuple):
    url: str  # as a browser writes it in an Origin header
    host: str

    @property
    def is_secure(self) -> bool:
        return self.url.startswith("https:")


def public_address() -> PublicAddress:
    """Both parts are empty if there is none."""
    url = environment.url("TRASH_PUBLIC_URL", ("https", "http"), EXAMPLE)
    if url is None:
        return PublicAddress("", "")
    host = host_header(url.hostname or "")
    if not HOST.fullmatch(host) or url.path.strip("/") or url.query or "@" in url.netloc:
        raise SetupError(
            f"TRASH_PUBLIC_URL must be a host with nothing after it. Write it like {EXAMPLE}."
        )
    usual_port = 443 if url.scheme == "https" else 80
    port = "" if url.port in (None, usual_port) else f":{url.port}"
    return PublicAddress(f"{url.scheme}://{host}{port}", host)


def allowed_hosts(public: PublicAddress) -> list[str]:
    hosts = [public.host] if public.host else list(LOCAL_HOSTS)
    for word in environment.words("TRASH_ALLOWED_HOSTS"):
        if not HOST.fullmatch(host := host_header(word)):
            raise SetupError(
                f"TRASH_ALLOWED_HOSTS cannot hold {word!r}. "
                "List names or addresses with no scheme or port, like trash.home,192.168.1.20."
            )
        hosts.append(host)
    return hosts


def trusted_proxies(public: PublicAddress) -> list[Network]:
    words = environment.words("TRASH_TRUSTED_PROXIES")
    if not words and public.is_secure:
        # The site does no TLS itself, so an https address declares a proxy.
        words = ["127.0.0.1", "::1"]
    return [_proxy_network(word) for word in words]


def host_header(name: str) -> str:
    """A name or an address, as a browser sends it."""
    try:
        return f"[{ipaddress.IPv6Address(name)}]"
    except ValueError:
        pass
    try:
        return (name if name.isascii() else name.encode("idna").decode()).lower().rstrip(".")
    except UnicodeError:
        return name


def _proxy_network(word: str) -> Network:
    try:
        network = ipaddress.ip_network(word, strict=False)
    except ValueError:
        raise SetupError(
            f"TRASH_TRUSTED_PROXIES cannot hold {word!r}. "
            "List addresses or networks, like 127.0.0.1,10.0.0.0/24."
        ) from None
    if network.prefixlen == 0:
        raise SetupError(
            f"TRASH_TRUSTED_PROXIES cannot hold {word}, which lets anyone forge an address. "
            "List only your own proxies."
        )
    return network
