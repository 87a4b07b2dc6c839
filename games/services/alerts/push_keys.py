"""The site's VAPID key, and the check of a browser's keys."""

import re

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid

from games.models import PushKey


def site_key() -> Vapid:
    """Made on first use. Of processes that race to make it, one stores its own and all use that."""
    row = PushKey.objects.first()
    if row is None:
        row, _is_new = PushKey.objects.get_or_create(id=1, defaults={"private_pem": _new_pem()})
    key = Vapid.from_pem(row.private_pem.encode())
    key.conf = {"no-strict": True}  # its check of the contact refuses a host with no dot
    return key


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
