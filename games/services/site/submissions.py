"""Who does a form's work, and who gets a copy of the reply. Every process shares the database."""

import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Unavailable
from games.models import Submission

KEPT = timedelta(seconds=20)
LONGEST_WAIT_SECONDS = 15
LOOK_AGAIN_SECONDS = 0.05


def claim(fingerprint: str) -> str | None:
    """None if the caller is to do the work. Otherwise it waits for the reply of whoever does."""
    same = Submission.objects.filter(fingerprint=fingerprint)
    give_up_at = time.monotonic() + LONGEST_WAIT_SECONDS
    while time.monotonic() < give_up_at:
        now = timezone.now()
        earlier = same.exclude(_expired(now)).first()
        if earlier is None and _insert(fingerprint, now):
            return None
        if earlier and earlier.reply:
            return earlier.reply
        time.sleep(LOOK_AGAIN_SECONDS)
    raise Unavailable(_("We are still working on your first tap. Wait a moment, then reload."))


def keep_reply(fingerprints: Iterable[str], reply: str) -> None:
    expires_at = timezone.now() + KEPT
    Submission.objects.bulk_create(
        [Submission(fingerprint, reply, expires_at) for fingerprint in fingerprints],
        update_conflicts=True,
        unique_fields=["fingerprint"],
        update_fields=["reply", "expires_at"],
    )


def release(fingerprint: str) -> None:
    """The work was not done, so a repeat may try it."""
    Submission.objects.filter(fingerprint=fingerprint).delete()


def forget_old(now: datetime) -> None:
    Submission.objects.filter(_expired(now)).delete()


def _insert(fingerprint: str, now: datetime) -> bool:
    try:
        with transaction.atomic():
            Submission.objects.filter(_expired(now), fingerprint=fingerprint).delete()
            Submission.objects.create(fingerprint=fingerprint, expires_at=now + KEPT)
    except IntegrityError:
        return False
    return True


def _expired(now: datetime) -> Q:
    """One from the far future was kept before the system's clock was set back."""
    return ~Q(expires_at__range=(now, now + 3 * KEPT))
