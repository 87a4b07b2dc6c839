"""What a member's screen is told about where it should be."""

from hashlib import sha256
from typing import Any

from django.urls import reverse
from django.utils import timezone

from games.queries.people.sessions import Login
from games.queries.rounds.following import ClubNow


def directions(now: ClubNow, login: Login) -> dict[str, Any]:
    """A screen goes to each address once for each `login`."""
    round_, member = now.round, now.members[login.user_id]
    code, is_pupil = now.tables.get(login.user_id), member.user.is_pupil
    is_in_class = is_pupil and member.here_until and member.here_until > timezone.now()
    cup = round_.cup if round_ and login.user_id in now.podium_for else None
    return {
        "person": str(login.user_id),
        "login": sha256(login.session_key.encode()).hexdigest()[:8],
        "table": reverse("table:page", args=[code]) if code else "",
        "podium": cup.get_absolute_url() if cup else "",
        "isPupil": is_pupil,
        "isOverDays": now.is_over_days,
        "isPaused": bool(is_in_class and round_ and round_.is_paused and now.tables),
    }
