"""Sends one web push: encrypted as in RFC 8291, and signed as in RFC 8292."""

import json
import logging
import re
import socket
import ssl
import time
from collections.abc import Callable
from contextlib import closing, suppress
from email.utils import parseaddr
from functools import partial
from http.client import HTTPConnection, HTTPException
from threading import Timer
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
import truststore
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.module_loading import import_string
from py_vapid import Vapid

from games.models import Destination, PushKey
from games.people.queries.sessions import login_by_cookie
from games.tools import outcomes, site_settings

from .messages import Message, Outcome

logger = logging.getLogger(__name__)


NO_CONTACT = "https://example.org"  # a real host that is nobody's
PRIVATE_DOMAINS = ("localhost", "local", "lan", "home", "internal", "arpa", "test", "invalid")


def site_key() -> Vapid:
    """Made on first use. Of processes that race to make it, one stores its own and all use that."""
    row = PushKey.objects.first()
    if row is None:
        row, _is_new = PushKey.objects.get_or_create(id=1, defaults={"private_pem": _new_pem()})
    return Vapid.from_pem(row.private_pem.encode())


def contact(origin: str) -> str:
    """A signature's `sub`. Apple refuses one whose host could not be on the internet."""
    for host in (urlsplit(origin).hostname, urlsplit(settings.TRASH_PUBLIC_URL).hostname):
        if host and _is_public(host):
            return f"https://{host}"
    sender = parseaddr(site_settings.mail_sender())[1]
    return f"mailto:{sender}" if _is_public(sender.rpartition("@")[2]) else NO_CONTACT


def _is_public(host: str) -> bool:
    name, _dot, last = host.lower().rpartition(".")
    return bool(name) and host.isascii() and last[:1].isalpha() and last not in PRIVATE_DOMAINS


def public_key() -> str:
    """As a browser's `applicationServerKey`."""
    point = site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def are_browser_keys(p256dh: str, auth: str) -> bool:
    """An uncompressed point on P-256, and 16 bytes."""
    if not re.fullmatch(r"[\w-]{87}=? [\w-]{22}(==)?", f"{p256dh} {auth}", re.ASCII):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(p256dh))
    except ValueError:
        return False
    return True


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())


# The browsers' push services. A subscription's address is user input, and may lead only here.


LONGEST_ENDPOINT = 2000
HOSTS = ("fcm.googleapis.com", "jmt17.google.com")  # Chrome and its kin; Chromium's own builds
DOMAINS = ("push.services.mozilla.com", "push.apple.com", "notify.windows.com")

# Far less than a URL may be, so that no two parsers could disagree about it.
_ENDPOINT = re.compile(
    r"https://(?P<host>(?:[a-z0-9-]{1,63}\.){1,6}[a-z]+)(?::443)?"
    r"(?P<path>/[A-Za-z0-9._~%!$&*+,;=:/?-]+)"
)


class Endpoint(NamedTuple):
    service: str
    host: str
    path: str


def known_endpoint(address: str) -> Endpoint | None:
    if len(address) > LONGEST_ENDPOINT or not (parts := _ENDPOINT.fullmatch(address)):
        return None
    host = parts["host"]
    if host in HOSTS:
        return Endpoint(host, host, parts["path"])
    domain = next((domain for domain in DOMAINS if host.endswith(f".{domain}")), None)
    return Endpoint(domain, host, parts["path"]) if domain else None


TIMEOUT_SECONDS = 10.0  # to connect, and again for the whole answer
KEPT_SECONDS = 24 * 3600  # by the service, for a device that is switched off
SIGNATURE_SECONDS = 12 * 3600


def prepare(subscription: Destination, message: Message) -> Callable[[], Outcome]:
    """This reads the database. What it returns only calls the service."""
    endpoint = known_endpoint(subscription.address)
    login = login_by_cookie(subscription.session_key)
    if endpoint is None or login is None or login.device_id != subscription.user_id:
        return lambda: Outcome.GONE
    body = http_ece.encrypt(
        json.dumps(message._asdict(), ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(subscription.p256dh),
        auth_secret=urlsafe_base64_decode(subscription.auth),
        version="aes128gcm",
    )
    claims = {
        "aud": f"https://{endpoint.host}",
        "sub": contact(subscription.origin),
        "exp": int(time.time()) + SIGNATURE_SECONDS,
    }
    headers = site_key().sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_SECONDS),
        "Urgency": "high",
        # The service keeps a topic's latest message alone. It can read this, so the code is hidden.
        "Topic": salted_hmac("games.push-topic", f"{subscription.pk} {message.tag}").hexdigest()[
            :32
        ],
    }
    return partial(_send, endpoint, body, headers)


def _send(endpoint: Endpoint, body: bytes, headers: dict[str, str]) -> Outcome:
    part = f"{outcomes.PUSH} {endpoint.service}"
    try:
        status = _post(endpoint, body, headers)
    except ssl.SSLCertVerificationError as error:
        logger.error("Push fails, as %s cannot be trusted: %s", endpoint.service, error)
        outcomes.failed(part, "its certificate cannot be trusted")
        return Outcome.HELD
    except (OSError, HTTPException) as error:
        logger.warning("No answer to a push from %s: %s", endpoint.service, type(error).__name__)
        outcomes.failed(part, f"no answer ({type(error).__name__})")
        return Outcome.TRY_AGAIN
    if 200 <= status < 300:
        outcomes.worked(part)
        return Outcome.SENT
    if status in (404, 410):
        return Outcome.GONE
    logger.warning("A push was not accepted: %s answered %s", endpoint.service, status)
    outcomes.failed(part, f"it answered {status}")
    return Outcome.TRY_AGAIN if status in (408, 429) or status >= 500 else Outcome.REFUSED


def _post(endpoint: Endpoint, body: bytes, headers: dict[str, str]) -> int:
    """http.client follows no redirect, and the answer's body is never read."""
    # The system's own root certificates, which some builds of Python do not see.
    roots = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    connect = import_string(settings.PUSH_CONNECTION)
    connection: HTTPConnection = connect(endpoint.host, timeout=TIMEOUT_SECONDS, context=roots)
    with closing(connection):
        connection.connect()
        # A socket's own timeout starts afresh with each byte that arrives.
        deadline = Timer(TIMEOUT_SECONDS, _cut, [connection.sock])
        deadline.daemon = True
        deadline.start()
        try:
            connection.request("POST", endpoint.path, body, headers)
            with connection.getresponse() as response:
                return response.status
        finally:
            deadline.cancel()


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
