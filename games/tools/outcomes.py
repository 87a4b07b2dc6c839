"""How mail, push and backups have been going, for the owner's page.

Any thread may tell, with no database at hand. A server stores what was told within a second.
"""

from collections import deque
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

MAIL = "mail"
PUSH = "push"  # followed by a space and the service, since each fails by itself
BACKUP = "backup"
COPY = "copy"
LONGEST_REASON = 500


class Outcome(NamedTuple):
    part: str
    reason: str  # empty if it worked. It names nobody
    at: datetime
    is_passing: bool  # it says nothing of the next try


unstored: deque[Outcome] = deque(maxlen=1000)


def worked(part: str) -> None:
    unstored.append(Outcome(part, "", timezone.now(), is_passing=False))


def failed(part: str, reason: str, *, is_passing: bool = False) -> None:
    printable = "".join(filter(str.isprintable, reason[:LONGEST_REASON]))
    unstored.append(Outcome(part, printable or "?", timezone.now(), is_passing))
