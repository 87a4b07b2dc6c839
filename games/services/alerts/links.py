"""The links in alerts. Each does one thing to one destination, and none logs anyone in."""

from django.conf import settings
from django.core import signing
from django.urls import reverse

from games.models import Destination

# Each is a route's name, and salts that route's tokens.
STOP, CONFIRM = "alerts-stop", "alerts-confirm"


def token(route: str, destination: Destination) -> str:
    return _signer(route).sign(str(destination.pk))


def destination_id(route: str, token: str) -> int | None:
    try:
        return int(_signer(route).unsign(token))
    except (signing.BadSignature, UnicodeError):
        return None


def link(route: str, destination: Destination) -> str:
    return origin(destination) + reverse(route, args=[token(route, destination)])


def origin(destination: Destination) -> str:
    """A subscription belongs to the origin that made it. Mail may be read anywhere."""
    if destination.is_mail and settings.TRASH_LINK_ORIGIN:
        return str(settings.TRASH_LINK_ORIGIN)
    return destination.origin


def _signer(route: str) -> signing.Signer:
    return signing.Signer(salt=f"games.{route}", sep=".")
