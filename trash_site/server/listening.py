"""The address that the server listens on, and the names under which it can be reached."""

import errno
import ipaddress
import re
import socket
import sys
from collections.abc import Sequence
from typing import Any

import psutil

from trash_site.config.environment import host_header
from trash_site.errors import SetupError

# Containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|veth|virbr|vnic|lx[cd]|u?tun|tap|wg|zt|ppp|ham)"
    r"|docker|podman|vbox|virtual|vmnet|vmware|tailscale|zerotier|wireguard|hamachi|vpn|nordlynx",
    re.IGNORECASE,
)
# Windows may call one just "Ethernet 2". These are the host's ends in VirtualBox and VMware.
VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0")
# VirtualBox's own network, and Tailscale's.
VIRTUAL_NETWORKS = [ipaddress.ip_network(each) for each in ("192.168.56.0/24", "100.64.0.0/10")]
# As ALLOWED_HOSTS takes endings: any IPv4 address, and names that no public DNS has. A stranger's
# page cannot point one of those at this site, which is what the list guards against.
NO_STRANGERS_NAMES = [
    *(".local", ".lan", ".home", ".home.arpa", ".internal"),
    *(f".{last}" for last in range(256)),
]
WIRELESS_NAME = re.compile(r"wl|wi-?fi|en0$", re.IGNORECASE)


def resolve(host: str) -> str:
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise SetupError(
            f"Cannot find the host {host!r}. Give --host one of this machine's addresses, "
            "with no port."
        ) from None
    return str(min(found, key=lambda entry: entry[0] != socket.AF_INET)[4][0])


def require_free(address: str, port: int) -> None:
    """Asked before migrating, since what holds the port may be an older release of this site."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            if sys.platform != "win32":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((address, port))
    except OSError as error:
        raise refusal(address, port, error) from None


def refusal(address: str, port: int, error: OSError) -> SetupError:
    if error.errno == errno.EADDRINUSE:
        return SetupError(f"Port {port} is in use. Stop what uses it, or choose another: --port N")
    if error.errno == errno.EACCES:
        return SetupError(f"You may not listen on port {port}. Choose another: --port 8000")
    return SetupError(
        f"Cannot listen on {address}: {error.strerror}. "
        "Give --host one of this machine's addresses."
    )


def is_everywhere(address: str) -> bool:
    return ipaddress.ip_address(address).is_unspecified


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be on the home network first."""
    states = psutil.net_if_stats()
    ranked = sorted(
        (_doubts(name, entries, entry.address), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
        and not entry.address.startswith(("127.", "169.254."))
        and (name not in states or states[name].isup)
    )
    return [address for _, address in ranked]


def _doubts(name: str, entries: Sequence[Any], address: str) -> tuple[bool, ...]:
    """Reasons to think that a phone cannot reach this address, the weightiest first."""
    hardware = [e.address.lower().replace("-", ":") for e in entries if e.family == psutil.AF_LINK]
    is_virtual = (
        bool(VIRTUAL_NAME.search(name))
        or any(each.startswith(VIRTUAL_HARDWARE) for each in hardware)
        or any(ipaddress.ip_address(address) in network for network in VIRTUAL_NETWORKS)
    )
    # At home .1 is the router, so a machine that has it has made that network itself.
    is_own = address.endswith(".1")
    return is_virtual, is_own, not WIRELESS_NAME.match(name), not address.startswith("192.168.")


def network_origins(address: str, port: int) -> list[str]:
    addresses = network_addresses() if is_everywhere(address) else [address]
    return [f"http://{host_header(address)}:{port}" for address in addresses]


def host_names(host: str, address: str) -> list[str]:
    """What a browser may put in its Host header to reach this listener."""
    names = [host, address]
    if is_everywhere(address):
        machine = socket.gethostname()
        names += [*network_addresses(), machine, f"{machine.partition('.')[0]}.local"]
    return [host_header(name) for name in names]
