"""How long a login lasts, and which cookie holds it."""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

LOGIN_LASTS = timedelta(seconds=settings.SESSION_COOKIE_AGE)  # from the last visit
RENEW_AFTER = timedelta(days=1)


def session_key_in(cookies: Mapping[str, str]) -> str:
    """The key that this browser holds for this site, or nothing.

    A cookie from before an upgrade, a restore or a move has another name. So may another site's,
    and only the database can tell them apart.
    """
    own = cookies.get(settings.SESSION_COOKIE_NAME, "")
    prefix = f"{settings.TRASH_COOKIE_PREFIX}session"
    others = [
        key for name, key in cookies.items() if name == "sessionid" or name.startswith(prefix)
    ]
    # PostgreSQL chokes on a NUL.
    keys = [key for key in dict.fromkeys([own, *others]) if key.isascii() and key.isalnum()]
    if keys and keys != [own]:
        live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
        keys = sorted(live.values_list("pk", flat=True), key=keys.index)
    return keys[0] if keys else ""
