"""What an alert says, where it links to, and how sending it can end."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from games.alerts import queries
from games.models import Destination, Game, Seat
from games.words.sentences import listed


class Outcome(Enum):
    SENT = auto()
    TRY_AGAIN = auto()  # a few times
    HELD = auto()  # by a fault on the site's side, and tried for as long as the alert is true
    REFUSED = auto()  # this alert, for good
    GONE = auto()  # the destination no longer exists


# The links in alerts. Each does one thing to one destination, and none logs anyone in.


# Each is a route's name, and salts that route's tokens.
STOP, CONFIRM = "alerts-stop", "alerts-confirm"


def token(route: str, destination: Destination) -> str:
    return _signer(route).sign(str(destination.pk))


def destination_id(route: str, token: str) -> int | None:
    try:
        return int(_signer(route).unsign(token))
    except (signing.BadSignature, UnicodeError):
        return None


def link(route: str, destination: Destination) -> str:
    return origin(destination) + reverse(route, args=[token(route, destination)])


def origin(destination: Destination) -> str:
    """A subscription belongs to the origin that made it. Mail may be read anywhere."""
    if destination.is_mail and settings.TRASH_LINK_ORIGIN:
        return str(settings.TRASH_LINK_ORIGIN)
    return destination.origin


def _signer(route: str) -> signing.Signer:
    return signing.Signer(salt=f"games.{route}", sep=".")


# What an alert says, in its recipient's language.


class Message(NamedTuple):
    """Plain text. The service worker gets it as JSON, under these names."""

    title: str
    body: str
    url: str
    tag: str  # a table's later alert replaces its earlier one
    stop_label: str
    stop_url: str


def language_of(destination: Destination) -> str:
    return destination.user.language or destination.language


def message(
    occasion: str, game: Game, seats: Sequence[Seat], seat: Seat, destination: Destination
) -> Message:
    """In the active language. It names people as the table does."""
    if occasion in (queries.CHALLENGE, queries.REMATCH):
        title, body = _invitation(occasion, game, seats, seat), _("The table is ready.")
    else:
        title, body = _turn(game, seats, seat)
    path = reverse("table:page", args=[game.code], query={"seat": seat.pk})
    return Message(
        title=title,
        body=body,
        url=origin(destination) + path,
        tag=f"table-{game.code}",
        stop_label=_("Stop alerts"),
        stop_url=link(STOP, destination),
    )


def _turn(game: Game, seats: Sequence[Seat], seat: Seat) -> tuple[str, str]:
    others = [other.shown_name(game) for other in queries.people_elsewhere(seats, seat)]
    holes = {"name": seat.shown_name(game), "names": listed(others)}
    body = _("The game with %(names)s is waiting.") % holes
    if seat.is_child or seat.is_extra:
        return _("It is %(name)s’s turn at Trash") % holes, body
    return _("It is your turn at Trash"), body


def _invitation(occasion: str, game: Game, seats: Sequence[Seat], seat: Seat) -> str:
    by = queries.inviter(game, seats, seat)
    assert by is not None
    holes = {"inviter": by.shown_name(game), "name": seat.shown_name(game)}
    if occasion == queries.REMATCH:
        if seat.is_child:
            return _("%(inviter)s wants a rematch with %(name)s at Trash") % holes
        return _("%(inviter)s wants a rematch at Trash") % holes
    if seat.is_child:
        return _("%(inviter)s challenges %(name)s to a game of Trash") % holes
    return _("%(inviter)s challenges you to a game of Trash") % holes
