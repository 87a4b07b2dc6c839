"""A dealt table's forms, other than moves: leaving, coming back and playing again."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Game, Status
from games.people.queries.devices import can_come_back
from games.people.services.guests import look_like
from games.results.queries import is_past_daily_cap
from games.site.views.shortcuts import Request, cleaned, current_user, origin_of, user_or_new_guest
from games.tables import signals
from games.tables.display.context import link_to_send
from games.tables.forms import ResignForm, SpeedForm
from games.tables.queries.outcome import places
from games.tables.queries.table import seats_of, table_of
from games.tables.services import absence, hosting, rematches
from games.tables.services.locking import seat_by_id
from games.tools.errors import Refused

from .shortcuts import player, refused, table_action, viewer_of, with_game


@table_action
def set_speed(request: Request, game: Game) -> None:
    hosting.set_speed(game.code, player(request), cleaned(SpeedForm(request.POST))["speed"])


@table_action
def resign(request: Request, game: Game) -> HttpResponse | None:
    choices = cleaned(ResignForm(request.POST))
    if not choices["confirmed"]:
        return redirect("table:confirm-resign", game.code)
    absence.resign(game.code, player(request), choices["seat"], choices["resigned_before"])
    return None


@require_safe
@with_game
def confirm_resign(request: Request, game: Game) -> HttpResponse:
    seats = seats_of(game)
    table = table_of(game, seats).translated()
    mine = [seat for seat in viewer_of(request).players(table) if not seat.resigned]
    if not mine or game.status != Status.PLAYING or table.view is None:
        return redirect(game)
    people = {seat.user_id for seat in seats if seat.user_id}
    context = {
        "table": table,
        "mine": mine,
        "code": game.code,
        "place": places(table.view, seats, resigning=[seats[mine[0].seat]])[mine[0].seat],
        "resigned_before": sum(seat.resigned for seat in seats),
        "moves_rating": game.is_rated and not is_past_daily_cap(game, people, timezone.now()),
        "may_claim": mine[0].may_claim,
    }
    return render(request, "tables/playing/resign.html", context)


@table_action
def claim_win(request: Request, game: Game) -> None:
    absence.claim_win(game.code, player(request))


@table_action
def hand_to_bot(request: Request, game: Game, seat: int) -> None:
    absence.hand_to_bot(game.code, player(request), seat)


@table_action
def take_back(request: Request, game: Game) -> None:
    absence.take_back(game.code, player(request))


@require_safe
@with_game
def seat_link(request: Request, game: Game, seat: int) -> HttpResponse:
    try:
        token = absence.seat_link_token(game.code, player(request), seat)
    except Refused as refusal:
        return refused(request, game, refusal)
    theirs, origin = seat_by_id(seats_of(game), seat), origin_of(request)
    link = link_to_send(origin, "table:claim", game.code, token)
    # A seat link would make a second person of someone who can come back as themselves.
    if is_known := theirs.user is not None and can_come_back(theirs.user):
        link = f"{link_to_send(origin, 'way-back')}?table={game.code}&seat={seat}"
    context = {
        "name": theirs.shown_name(game),
        "link": link,
        "code": game.code,
        "is_known": is_known,
    }
    return render(request, "tables/playing/seat_link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@with_game
def claim(request: Request, game: Game, token: str) -> HttpResponse:
    try:
        seat = absence.seat_of_link(game, seats_of(game), token)
        if request.method == "POST":
            is_new, user = current_user(request) is None, user_or_new_guest(request)
            if is_new and seat.user and not seat.is_extra:
                look_like(user, seat.user)
            absence.claim_seat(game.code, user, token)
            return redirect(game)
    except Refused as refusal:
        return refused(request, game, refusal)
    context = {"name": seat.shown_name(game), "picture": seat.face}
    return render(request, "tables/playing/claim.html", context)


@table_action
def rematch(request: Request, game: Game) -> HttpResponse:
    user, wish = player(request), rematches.Wish.SAME
    if "change" in request.POST:
        if address := signals.changing_rematch.answer(game=game, user=user):
            return redirect(address)
        wish = rematches.Wish.CHANGE
    elif "full_match" in request.POST:
        wish = rematches.Wish.FULL_MATCH
    return redirect("table:page", rematches.rematch(game.code, user, wish))
