"""Putting a table on a big screen, by a code that a remote can type, and taking it off."""

import secrets
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Game, Showing
from games.tools import limits
from games.tools.codes import digits_in
from games.tools.errors import BadInput
from games.tools.write_locks import writing

from .queries import Sight, live_showings

DIGITS = 6
CODE_LASTS = timedelta(minutes=10)
SHOWING_LASTS = timedelta(hours=12)  # from when its latest table came on


@writing()
def offer(game: Game, user: User, session_key: str) -> str:
    """The code, which works once. A session has one screen, so any earlier one stops."""
    clear_away(timezone.now())
    stop(session_key)
    taken = set(Showing.objects.values_list("code", flat=True))
    while (code := f"{secrets.randbelow(10**DIGITS):0{DIGITS}}") in taken:
        pass
    Showing.objects.create(
        game=game,
        user=user,
        session_key=session_key,
        code=code,
        expires_at=timezone.now() + CODE_LASTS,
    )
    return code


def pair(typed: str, network: str) -> str:
    """The key for the screen's cookie. Of two screens that race with one code, one wins."""
    code = digits_in(typed.replace("-", " "))
    if len(code) != DIGITS:
        raise BadInput(_("The code is six digits."))
    limits.WRONG_SCREEN_CODES.check(network)
    limits.ALL_WRONG_SCREEN_CODES.check("")
    if key := take(code):
        return key
    limits.WRONG_SCREEN_CODES.spend(network)
    limits.ALL_WRONG_SCREEN_CODES.spend("")
    raise BadInput(_("That code is wrong, or too old. Look at the phone again."))


def take(code: str) -> str | None:
    key, until = secrets.token_hex(16), timezone.now() + SHOWING_LASTS
    is_taken = live_showings().filter(code=code).update(code=None, screen=key, expires_at=until)
    return key if is_taken else None


def move(session_key: str, game_id: int) -> None:
    """A screen that is on already needs no code for another table."""
    paired = live_showings().filter(session_key=session_key, code=None)
    paired.update(game=game_id, expires_at=timezone.now() + SHOWING_LASTS)


def keep_up(sight: Sight) -> None:
    """So that an evening's rematches are not walked again at every look."""
    if sight.table.id != sight.showing.game_id:
        move(sight.showing.session_key, sight.table.id)


def stop(session_key: str) -> None:
    Showing.objects.filter(session_key=session_key).delete()


def clear_away(now: datetime) -> None:
    Showing.objects.filter(expires_at__lte=now).delete()
