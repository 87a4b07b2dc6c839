"""Who is let in to a site that is by invitation only. On any other site, everyone is."""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.utils import timezone

from games.accounts.models import User
from games.models import Club, Game

# A pass names the link that a browser opened, so it lapses when that link does.
PASS_COOKIE = "pass"
PASS_LASTS = timedelta(days=1)
# Finished games are kept for good, and each one that invited would be one more code to guess.
INVITES_AFTER_ITS_END = timedelta(days=7)

_SALT = "games.pass"


def is_let_in(user: User | None, cookies: Mapping[str, str]) -> bool:
    if user is not None or not settings.TRASH_INVITATION_ONLY:
        return True
    try:
        kind, key = signing.loads(cookies.get(PASS_COOKIE, ""), salt=_SALT, max_age=PASS_LASTS)
    except (signing.BadSignature, UnicodeError):
        return False
    if kind == "club":
        return Club.objects.filter(invitation=key).exists()
    game = Game.objects.filter(code=key).first()
    return game is not None and _invites(game)


def pass_from(linked: Club | Game) -> str:
    """For whoever has opened its link. Empty if that shows a table, and invites no more."""
    if isinstance(linked, Club):
        return signing.dumps(["club", linked.invitation], salt=_SALT)
    return signing.dumps(["table", linked.code], salt=_SALT) if _invites(linked) else ""


def _invites(game: Game) -> bool:
    if game.closed_undealt or game.is_members_only:
        return False
    return game.finished_at is None or timezone.now() - game.finished_at < INVITES_AFTER_ITS_END
