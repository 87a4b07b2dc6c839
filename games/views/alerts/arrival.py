"""An alert's link names a seat. Someone who cannot move it here is shown the way."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.models import Game
from games.queries.people.household import on_this_device
from games.queries.tables.table import seats_of
from games.views.common import current_user
from games.views.people.pages import url_with_next


def arrive(request: HttpRequest, game: Game) -> HttpResponse:
    user = current_user(request)
    seat = next((seat for seat in seats_of(game) if str(seat.pk) == request.GET["seat"]), None)
    if game.is_over or seat is None or seat.user is None or (user and seat.is_moved_by(user)):
        return redirect(game)
    context = {
        "table": game.get_absolute_url(),
        "name": seat.shown_name(game),
        "face": seat.face,
        "person": seat.user_id if user and seat.user in on_this_device(user) else None,
        "is_child": seat.user.is_child,
        "is_guest": seat.user.is_guest,
        "log_in": url_with_next("login", request.get_full_path()),
    }
    return render(request, "alerts/arrival.html", context)
