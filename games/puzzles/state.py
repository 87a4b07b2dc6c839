"""How a sitting travels between taps: in a form, a cookie or the database."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from games import rules
from games.accounts.models import User
from games.rules.moves import illegal_because
from games.site.views.cookies import set_private_cookie
from games.site.views.shortcuts import Handler, current_user
from games.tools.errors import BadInput, Gone
from games.words.reasons import say_reason

from .deals import SIZES, puzzle_of
from .queries import sittings_of
from .services import keep_sitting
from .sitting import Saved, Sitting, play, spots_in, written

logger = logging.getLogger(__name__)


# What a form or an address says of a sitting. The rules play it through each time.


_COUNT = "[0-9]{0,3}"
_TOOLS: dict[str, Callable[[Sitting], Sitting]] = {
    "undo": Sitting.undone,
    "again": Sitting.restarted,
    "hint": Sitting.hinted,
}
_SHAPES = {
    "size": "|".join(["", *map(str, SIZES)]),
    "moves": "([0-9]{1,2}(-[0-9]{1,2}){0,29})?",
    "player": "[0-9]{0,18}",
    "hints": _COUNT,
    "undos": _COUNT,
    "hint": "(on)?",
    "on_time": "(on)?",
    "move": "(place [0-9]{1,2})?",
    "tool": "|".join(["", *_TOOLS]),
}


class Garbled(BadInput):
    def __init__(self) -> None:
        super().__init__(_("Those moves do not fit this puzzle. Open it again from the start."))


def checked(sent: QueryDict) -> dict[str, str]:
    """The fields that were sent. No shape reads past its own short length."""
    fields = {name: str(sent[name]) for name in _SHAPES if name in sent}
    if not all(re.fullmatch(_SHAPES[name], value) for name, value in fields.items()):
        raise Garbled
    return fields


def sitting_after(kept: Sitting, fields: dict[str, str]) -> Sitting:
    """With the move made, or the tool used. Fields with no `moves` go on from what is kept."""
    attempt = kept.attempt
    shows_hint = bool(fields.get("hint")) or (kept.shows_hint and "moves" not in fields)
    if "moves" in fields:
        try:
            attempt = play(attempt.puzzle, spots_in(fields["moves"]))._replace(events=())
        except rules.IllegalMove:
            raise Garbled from None
    sitting = Sitting(
        attempt,
        hints=int(fields.get("hints") or 0),
        undos=int(fields.get("undos") or 0),
        shows_hint=shows_hint and not attempt.is_cleared,
        is_on_time=bool(fields.get("on_time")),
    )
    if move := fields.get("move"):
        if reason := illegal_because(attempt.view, move):
            raise BadInput(say_reason(reason))
        return sitting.placed(int(move.removeprefix("place ")))
    return _TOOLS[fields["tool"]](sitting) if fields.get("tool") else sitting


def fields_of(sitting: Sitting) -> dict[str, str]:
    taken = {
        "hints": sitting.hints,
        "undos": sitting.undos,
        "hint": sitting.shows_hint and "on",
        "on_time": sitting.is_on_time and "on",
    }
    counted = {name: str(value) for name, value in taken.items() if value}
    return {"moves": written(sitting.attempt.spots), **counted}


# Where a sitting is kept: in the database, or else in a cookie until the database can take it.
#
# The cookie has a visitor's sittings, and anyone's while the disk is full. Each names its player.


COOKIE = f"{settings.TRASH_COOKIE_PREFIX}puzzles"
VISITOR = 0
MOST_IN_COOKIE = 40  # the latest. So many stay well within a cookie's 4 KB
_SALT = "games.puzzle-sittings"


class Key(NamedTuple):
    player: int
    day: date
    size: int


def player_of(request: HttpRequest) -> int:
    return request.user.pk or VISITOR


def is_players_own(request: HttpRequest, player: int) -> bool:
    """A visitor may have become anyone but a child: it could be the last child's, on a tablet."""
    user = current_user(request)
    return player == player_of(request) or (player == VISITOR and not (user and user.is_child))


def sittings_for(request: HttpRequest, day: date) -> dict[int, Sitting]:
    """By size."""
    user = current_user(request)
    sittings = sittings_of(user, day) if user else {}
    for key, saved in _unsaved(request).items():
        if key.day == day and is_players_own(request, key.player):
            later, earlier = saved.sitting(puzzle_of(day, key.size)), sittings.get(key.size)
            sittings[key.size] = earlier.followed_by(later) if earlier else later
    return sittings


def keep(request: HttpRequest, day: date, sitting: Sitting) -> None:
    size = sitting.attempt.puzzle.size
    forget_unsaved(request, day, size)
    user = current_user(request)
    if user is None or not _is_stored(user, day, sitting):
        _unsaved(request)[Key(player_of(request), day, size)] = sitting.saved()


def forget_unsaved(request: HttpRequest, day: date, size: int) -> None:
    for player in {VISITOR, player_of(request)}:
        _unsaved(request).pop(Key(player, day, size), None)


def store_sittings(get_response: Handler) -> Handler:
    """Middleware, so that a visitor's sittings are theirs from the moment that they log in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if _unsaved(request) and (user := current_user(request)):
            _hand_in(request, user)
        if _unsaved(request) != _in_cookie(request):
            _set_cookie(response, _unsaved(request))
        return response

    return middleware


def _hand_in(request: HttpRequest, user: User) -> None:
    unsaved = _unsaved(request)
    for key in [key for key in unsaved if key.player in (VISITOR, user.pk)]:
        sitting = unsaved[key].sitting(puzzle_of(key.day, key.size))
        if is_players_own(request, key.player) and not _is_stored(user, key.day, sitting):
            return
        del unsaved[key]


def _is_stored(user: User, day: date, sitting: Sitting) -> bool:
    try:
        keep_sitting(user, day, sitting)
    except (OperationalError, Gone) as error:
        logger.warning("A puzzle's moves wait in their browser: %s", error)
        return False
    return True


def _unsaved(request: HttpRequest) -> dict[Key, Saved]:
    """What the cookie is to hold after this request, the oldest first."""
    if "games.sittings" not in request.META:
        request.META["games.sittings"] = _in_cookie(request)
    unsaved: dict[Key, Saved] = request.META["games.sittings"]
    return unsaved


def _in_cookie(request: HttpRequest) -> dict[Key, Saved]:
    rows = []
    if cookie := request.COOKIES.get(COOKIE):
        with suppress(signing.BadSignature, UnicodeError):
            rows = signing.loads(cookie, salt=_SALT)
    return {
        Key(player, date.fromisoformat(day), size): Saved(*saved)
        for player, day, size, *saved in rows
    }


def _set_cookie(response: HttpResponse, unsaved: dict[Key, Saved]) -> None:
    rows = [(key.player, str(key.day), key.size, *saved) for key, saved in unsaved.items()]
    value = signing.dumps(rows[-MOST_IN_COOKIE:], salt=_SALT, compress=True) if rows else ""
    set_private_cookie(response, COOKIE, value, settings.SESSION_COOKIE_AGE if rows else 0)
