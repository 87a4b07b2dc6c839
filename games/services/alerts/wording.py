"""What an alert says, in its recipient's language."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Destination, Game, Seat
from games.queries.alerts import occasions
from games.words.sentences import listed

from . import links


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
    if occasion in (occasions.CHALLENGE, occasions.REMATCH):
        title, body = _invitation(occasion, game, seats, seat), _("The table is ready.")
    else:
        title, body = _turn(game, seats, seat)
    path = reverse("table:page", args=[game.code], query={"seat": seat.pk})
    return Message(
        title=title,
        body=body,
        url=links.origin(destination) + path,
        tag=f"table-{game.code}",
        stop_label=_("Stop alerts"),
        stop_url=links.link(links.STOP, destination),
    )


def _turn(game: Game, seats: Sequence[Seat], seat: Seat) -> tuple[str, str]:
    others = [other.shown_name(game) for other in occasions.people_elsewhere(seats, seat)]
    holes = {"name": seat.shown_name(game), "names": listed(others)}
    body = _("The game with %(names)s is waiting.") % holes
    if seat.is_child or seat.is_extra:
        return _("It is %(name)s’s turn at Trash") % holes, body
    return _("It is your turn at Trash"), body


def _invitation(occasion: str, game: Game, seats: Sequence[Seat], seat: Seat) -> str:
    by = occasions.inviter(game, seats, seat)
    assert by is not None
    holes = {"inviter": by.shown_name(game), "name": seat.shown_name(game)}
    if occasion == occasions.REMATCH:
        if seat.is_child:
            return _("%(inviter)s wants a rematch with %(name)s at Trash") % holes
        return _("%(inviter)s wants a rematch at Trash") % holes
    if seat.is_child:
        return _("%(inviter)s challenges %(name)s to a game of Trash") % holes
    return _("%(inviter)s challenges you to a game of Trash") % holes
