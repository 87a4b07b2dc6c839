"""Who is really calling. Forwarding headers count only when a trusted proxy sent them."""

import ipaddress
from collections.abc import Sequence

from trash_site.config.environment import Network

from .replies import Scope, header

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
SECURE_SCHEME = {"http": "https", "websocket": "wss"}


def as_the_client_sent(scope: Scope, proxies: Sequence[Network]) -> Scope:
    # Daphne takes the root path from a header, which would let a visitor choose the start of
    # the links that their move pushes to everyone else.
    scope = {**scope, "root_path": ""}
    if not proxies or not scope.get("client"):
        return scope
    client = _parse(scope["client"][0])
    if client is None or not _is_among(client, proxies):
        return scope
    # Each proxy appends its caller. Whatever is left of the first stranger is the stranger's word.
    for hop in reversed(header(scope, b"x-forwarded-for").split(",")):
        if (caller := _parse(hop)) is None:
            break
        client = caller
        if not _is_among(client, proxies):
            break
    scope["client"] = [str(client), 0]
    if header(scope, b"x-forwarded-proto").rpartition(",")[2].strip().lower() == "https":
        scope["scheme"] = SECURE_SCHEME[scope["type"]]
    return scope


def _is_among(address: Address, networks: Sequence[Network]) -> bool:
    return any(address in network for network in networks)


def _parse(text: str) -> Address | None:
    text = text.strip()
    # Some proxies add the port.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
