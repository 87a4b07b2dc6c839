"""The link by which a site that has no admin is set up.

It is worked out and not stored, so every process knows it, and every start prints the same one.
"""

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.tools import site_settings


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def token(secret: str = "") -> str:
    """Using it changes it, so it stays spent even if the site loses its admins."""
    used_at = str(site_settings.stored().set_up_at)
    key = secret or settings.SECRET_KEY
    return salted_hmac("trash_site.set-up", used_at, key, algorithm="sha256").hexdigest()[:32]


def path(secret: str = "") -> str:
    return reverse("owner:set-up", args=[token(secret)])


def opens(given: str) -> bool:
    site_settings.refresh()
    return constant_time_compare(given, token()) and not has_admin()


def takes_upload(request_line: bytes) -> bool:
    """For the event loop, which must decide before the body arrives, and with no database."""
    method, _space, rest = request_line.partition(b" ")
    if method != b"POST" or site_settings.copy is None:
        return False
    return constant_time_compare(rest.partition(b" ")[0], reverse("owner:upload", args=[token()]))


def too_large() -> str:
    return _("That file is over %(size)s MB. Restore it with the command “trash-site restore”.") % {
        "size": settings.TRASH_LARGEST_UPLOAD // 1_000_000
    }
