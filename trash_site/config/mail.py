"""TRASH_EMAIL_URL and TRASH_EMAIL_FROM: the server that sends password resets and alerts."""

from email.utils import parseaddr
from typing import NamedTuple
from urllib.parse import unquote

from trash_site.errors import SetupError

from . import environment

EXAMPLE = "smtp+tls://USER:PASSWORD@HOST:587"
PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


class Mail(NamedTuple):
    scheme: str = ""  # empty when no mail is sent
    host: str = "localhost"
    port: int = 25
    user: str = ""
    password: str = ""
    sender: str = "trash@localhost"


def server() -> Mail:
    url = environment.url("TRASH_EMAIL_URL", tuple(PORTS), EXAMPLE)
    if url is None:
        return Mail()
    if not url.hostname or url.path.strip("/") or url.query:
        raise SetupError(f"TRASH_EMAIL_URL cannot be read. Write it like {EXAMPLE}.")
    is_local = url.hostname in ("localhost", "127.0.0.1", "::1")
    if url.scheme == "smtp" and url.password and not is_local:
        raise SetupError(
            "TRASH_EMAIL_URL would send its password unencrypted. "
            "Start it with smtp+tls:// (port 587) or smtps:// (port 465)."
        )
    sender = environment.text("TRASH_EMAIL_FROM")
    if not all(parseaddr(sender)[1].rpartition("@")):
        raise SetupError(
            "TRASH_EMAIL_FROM must give the sender's address when TRASH_EMAIL_URL is set. "
            "Write it like: Trash <trash@example.org>"
        )
    user, password = unquote(url.username or ""), unquote(url.password or "")
    return Mail(url.scheme, url.hostname, url.port or PORTS[url.scheme], user, password, sender)
