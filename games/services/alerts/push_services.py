"""The browsers' push services. A subscription's address is user input, and may lead only here."""

import re
from typing import NamedTuple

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
