"""What a request must meet before it changes a table."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import NotAllowed, Refused
from games.models import Game, Seat, Status
from games.models.seat import moved_by


def require_host(game: Game, user: User) -> None:
    if game.host_id != user.pk and not game.seats.filter(moved_by(user), user=game.host_id):
        raise NotAllowed(_("Only the host can do that."))


def require_status(game: Game, status: Status) -> None:
    if game.status == status:
        return
    if game.is_over:
        raise Refused(_("This game is over."))
    started = game.status == Status.PLAYING
    raise Refused(
        _("This game has already started.") if started else _("This game has not started yet.")
    )


def require_waiting_host(game: Game, user: User) -> None:
    require_host(game, user)
    require_status(game, Status.WAITING)
    if game.table_kind.starts_when_full:
        raise NotAllowed(
            _("A quick match has fixed rules, fills its own seats and starts by itself.")
        )


def own_seats(seats: Sequence[Seat], user: User) -> list[Seat]:
    """The seats on this person's device; there must be one."""
    mine = [seat for seat in seats if seat.is_moved_by(user)]
    if not mine:
        raise NotAllowed(_("You have no seat at this table."))
    return mine


def seat_by_id(seats: Sequence[Seat], seat_id: int) -> Seat:
    for seat in seats:
        if seat.pk == seat_id:
            return seat
    raise Refused(_("That player is no longer at this table."))
