"""Tells the owner that backups have stopped: in the log, on their pages, and once by mail."""

import logging
import time
from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import Error
from django.urls import reverse

from games.accounts.models import User
from games.models import Failure
from games.tools import mail, outcomes, site_settings

logger = logging.getLogger(__name__)

TITLES = {
    outcomes.BACKUP: "The daily backup has failed",
    outcomes.COPY: "Backups are not reaching the second folder",
}
REPEAT_SECONDS = 3600

_sounded: dict[str, tuple[str, float]] = {}


def sound(part: str, reason: str) -> None:
    """Call for as long as it lasts. `reason` is whole sentences, with the cure."""
    last_reason, again_at = _sounded.get(part, ("", 0))
    is_news = False
    with suppress(Error):  # the failure may be the database's own
        is_told = any(each.part == part and each.reason for each in list(outcomes.unstored))
        is_news = not (is_told or Failure.objects.filter(part=part, is_over=False).exists())
    if is_news or reason != last_reason or time.monotonic() >= again_at:
        _sounded[part] = reason, time.monotonic() + REPEAT_SECONDS
        logger.error("%s. %s", TITLES[part], reason)
        outcomes.failed(part, reason)
    if is_news and site_settings.sends_mail():
        with suppress(Error):
            _mail_owners(TITLES[part], reason)


def _mail_owners(title: str, reason: str) -> None:
    origin = settings.TRASH_LINK_ORIGIN or site_settings.stored().origin
    body = f"{title}. {reason}\n\n{origin}{reverse('owner:site')}\n"
    owners = User.objects.filter(is_superuser=True, is_active=True).exclude(email="")
    for address in set(owners.values_list("email", flat=True)):
        mail.send(EmailMessage(f"{site_settings.name()}: {title}", body, to=[address]))
