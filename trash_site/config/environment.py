"""Reads the variables. Stray spaces are ignored, and an empty variable counts as unset."""

import difflib
import ipaddress
import os
import re
import zoneinfo
from collections.abc import Sequence
from email.utils import parseaddr
from functools import cache
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from trash_site.errors import SetupError

NAMES = (
    "DATABASE_URL",
    "REDIS_URL",
    "TRASH_ALLOWED_HOSTS",
    "TRASH_BACKUPS_KEPT",
    "TRASH_BACKUP_DATABASE_URL",
    "TRASH_DATA_DIR",
    "TRASH_DEBUG",
    "TRASH_EMAIL_FROM",
    "TRASH_EMAIL_URL",
    "TRASH_INVITATION_ONLY",
    "TRASH_LIMIT_SCALE",
    "TRASH_LOG_LEVEL",
    "TRASH_METRICS_TOKEN",
    "TRASH_PACE",
    "TRASH_PUBLIC_URL",
    "TRASH_SECRET_KEY",
    "TRASH_TIME_ZONE",
    "TRASH_TRUSTED_PROXIES",
)
YES = ("1", "true", "yes", "on")
NO = ("0", "false", "no", "off")

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

PUBLIC_EXAMPLE = "https://trash.example.org"
LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
HOST = re.compile(r"\.?[a-z0-9-]+(\.[a-z0-9-]+)*|\[[a-f0-9:.]+\]")

MAIL_EXAMPLE = "smtp+tls://USER:PASSWORD@HOST:587"
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def text(name: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value.isprintable():
        raise SetupError(f"{name} holds a line break or an unreadable character. Type it again.")
    return value


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name).lower() or "0"
    if value not in YES + NO:
        raise SetupError(f"{name} cannot be {value!r}. Use 1 for on or 0 for off.")
    return value in YES


def choice(name: str, choices: Sequence[str], default: str) -> str:
    value = text(name).lower() or default
    if value not in choices:
        raise SetupError(f"{name} cannot be {value!r}. Use one of: {', '.join(choices)}.")
    return value


def factor(name: str, least: float, most: int) -> float:
    value = text(name) or "1"
    try:
        if least <= float(value) <= most:
            return float(value)
    except ValueError:
        pass
    raise SetupError(
        f"{name} cannot be {value!r}. Use a number from {least} to {most}; 1 is usual."
    )


def count(name: str, default: int, most: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and len(value) < 10 and int(value) <= most):
        raise SetupError(f"{name} cannot be {value!r}. Use a whole number from 0 to {most}.")
    return int(value)


def token(name: str) -> str:
    value = text(name)
    if value and not re.fullmatch(r"[!-~]+", value):
        raise SetupError(f"{name} must be letters, digits and punctuation in ASCII, with no space.")
    return value


@cache
def zones() -> dict[str, str]:
    """By their names in lower case."""
    return {zone.lower(): zone for zone in zoneinfo.available_timezones() | {"UTC"}}


def zone_named(typed: str) -> str:
    """Empty if there is none."""
    return zones().get(typed.strip().lower().replace(" ", "_"), "")


def time_zone(name: str) -> str:
    value = text(name) or "UTC"
    if value == "UTC":
        return value
    if zone := zone_named(value):
        return zone
    raise SetupError(f"{name} cannot be {value!r}. Use a zone's name, such as Europe/London.")


def read_url(name: str, schemes: Sequence[str], example: str) -> SplitResult | None:
    """The message never repeats the value, which may hold a password."""
    if not (value := text(name)):
        return None
    try:
        parts = urlsplit(value)
        readable = parts.port != 0 and not parts.fragment
    except ValueError:
        readable = False
    if not readable:
        raise SetupError(
            f"{name} cannot be read. Write it like {example}, "
            "and percent-encode any punctuation in a password."
        )
    if parts.scheme not in schemes or "://" not in value:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise SetupError(f"{name} must start with {starts}. Write it like {example}.")
    return parts


def misspellings() -> list[str]:
    """A warning for each TRASH_* variable that the site does not read."""
    warnings = []
    for name in sorted(os.environ):
        if name.startswith("TRASH_") and name not in NAMES:
            close = difflib.get_close_matches(name, NAMES, 1, cutoff=0.75)
            hint = f" Did you mean {close[0]}?" if close else ""
            warnings.append(f"{name} is not a setting, and is ignored.{hint}")
    return warnings


class PublicAddress(NamedTuple):
    url: str  # as a browser writes it in an Origin header
    host: str

    @property
    def is_secure(self) -> bool:
        return self.url.startswith("https:")


def public_address() -> PublicAddress:
    """Both parts are empty if there is none."""
    url = read_url("TRASH_PUBLIC_URL", ("https", "http"), PUBLIC_EXAMPLE)
    if url is None:
        return PublicAddress("", "")
    host = host_header(url.hostname or "")
    if not HOST.fullmatch(host) or url.path.strip("/") or url.query or "@" in url.netloc:
        raise SetupError(
            f"TRASH_PUBLIC_URL must be a host with nothing after it. "
            f"Write it like {PUBLIC_EXAMPLE}."
        )
    usual_port = 443 if url.scheme == "https" else 80
    port = "" if url.port in (None, usual_port) else f":{url.port}"
    return PublicAddress(f"{url.scheme}://{host}{port}", host)


def allowed_hosts(public: PublicAddress) -> list[str]:
    hosts = [public.host] if public.host else list(LOCAL_HOSTS)
    for word in words("TRASH_ALLOWED_HOSTS"):
        if not HOST.fullmatch(host := host_header(word)):
            raise SetupError(
                f"TRASH_ALLOWED_HOSTS cannot hold {word!r}. "
                "List names or addresses with no scheme or port, like trash.home,192.168.1.20."
            )
        hosts.append(host)
    return hosts


def trusted_proxies(public: PublicAddress) -> list[Network]:
    listed = words("TRASH_TRUSTED_PROXIES")
    if not listed and public.is_secure:
        # The site does no TLS itself, so an https address declares a proxy.
        listed = ["127.0.0.1", "::1"]
    return [_proxy_network(word) for word in listed]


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


class Mail(NamedTuple):
    scheme: str = ""  # empty when no mail is sent
    host: str = "localhost"
    port: int = 25
    user: str = ""
    password: str = ""
    sender: str = "trash@localhost"


def exposes_password(scheme: str, host: str) -> bool:
    return scheme == "smtp" and host not in ("localhost", "127.0.0.1", "::1")


def mail_server() -> Mail:
    url = read_url("TRASH_EMAIL_URL", tuple(MAIL_PORTS), MAIL_EXAMPLE)
    if url is None:
        return Mail()
    if not url.hostname or url.path.strip("/") or url.query:
        raise SetupError(f"TRASH_EMAIL_URL cannot be read. Write it like {MAIL_EXAMPLE}.")
    if url.password and exposes_password(url.scheme, url.hostname):
        raise SetupError(
            "TRASH_EMAIL_URL would send its password unencrypted. "
            "Start it with smtp+tls:// (port 587) or smtps:// (port 465)."
        )
    sender = text("TRASH_EMAIL_FROM")
    if not all(parseaddr(sender)[1].rpartition("@")):
        raise SetupError(
            "TRASH_EMAIL_FROM must give the sender's address when TRASH_EMAIL_URL is set. "
            "Write it like: Trash <trash@example.org>"
        )
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return Mail(
        url.scheme, url.hostname, url.port or MAIL_PORTS[url.scheme], user, password, sender
    )
