"""What the owner has chosen at /admin/site/. An environment variable wins over each choice.

Every process keeps a copy of the stored row, which a server reads again each second. So asking is
free, even on the event loop.
"""

import threading
from base64 import urlsafe_b64encode
from datetime import tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from cryptography.fernet import Fernet, InvalidToken
from django.apps import apps
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

USUAL_NAME = "Trash"
SCHOOL = "school"
# How many times the usual crowd may share one address there.
SCHOOL_CROWD = 10

copy: Any = None  # of the row of games.models.SiteSettings
_reading = threading.Lock()  # so that an older reading cannot replace a newer one


def refresh() -> None:
    global copy
    model = apps.get_model("games.SiteSettings")
    with _reading:
        copy = model.objects.first() or model()


def stored() -> Any:
    if copy is None:
        refresh()
    return copy


def is_set(variable: str) -> bool:
    return variable in settings.TRASH_VARIABLES


def name() -> str:
    """An error page asks too, so this never reads the database."""
    return (copy and copy.name) or USUAL_NAME


def is_by_invitation() -> bool:
    is_chosen = not is_set("TRASH_INVITATION_ONLY") and stored().is_by_invitation
    return bool(is_chosen or settings.TRASH_INVITATION_ONLY)


def time_zone() -> tzinfo:
    chosen = not is_set("TRASH_TIME_ZONE") and stored().time_zone
    return ZoneInfo(chosen) if chosen else timezone.get_default_timezone()


def crowd() -> int:
    return SCHOOL_CROWD if not is_set("TRASH_LIMIT_SCALE") and stored().audience == SCHOOL else 1


def sends_mail() -> bool:
    return bool(settings.TRASH_MAIL_CONFIGURED or stored().mail_host)


def mail_server() -> dict[str, Any]:
    """Arguments for Django's mail backend, which takes the environment's if there are none."""
    row = stored()
    if settings.TRASH_MAIL_CONFIGURED or not row.mail_host:
        return {}
    return {
        "host": row.mail_host,
        "port": row.mail_port,
        "username": row.mail_user,
        "password": _unsealed(row.mail_password),
        "use_tls": row.mail_security == "smtp+tls",
        "use_ssl": row.mail_security == "smtps",
    }


def mail_sender() -> str:
    chosen = not settings.TRASH_MAIL_CONFIGURED and stored().mail_sender
    return str(chosen or settings.DEFAULT_FROM_EMAIL)


def sealed(password: str) -> str:
    """So that it cannot be read in the database without the site's secret."""
    return _seal().encrypt(password.encode()).decode() if password else ""


def _unsealed(text: str) -> str:
    try:
        return _seal().decrypt(text).decode()
    except InvalidToken:  # there is none, or the secret has changed
        return ""


def _seal() -> Fernet:
    key = salted_hmac("games.mail-password", "", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
