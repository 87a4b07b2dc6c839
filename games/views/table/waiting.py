"""The waiting room's forms."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.accounts.names import clean_nickname
from games.models import BotLevel, Game, Kind
from games.queries.table import seats_of
from games.services import matchmaking, pairing, seating, tables
from games.views.common import current_user, user_or_new_guest

from .base import cleaned, mark_present, player, table_action
from .forms import BotForm, SeatForm, SetupForm, StyleForm


@table_action
def join(request: HttpRequest, game: Game) -> HttpResponse | None:
    nickname = clean_nickname(request.POST.get("nickname", ""))
    user = current_user(request)
    if game.is_rated and game.kind != Kind.QUICK and (user is None or user.is_guest):
        messages.info(request, seating.NEEDS_ACCOUNT)
        return redirect(f"/accounts/signup/?next={game.get_absolute_url()}")
    if user is None:
        seating.require_free_seat(game, seats_of(game))  # before a guest is made for nothing
    seating.join(game.code, user_or_new_guest(request), nickname)
    return None


@table_action
def leave(request: HttpRequest, game: Game) -> HttpResponse:
    seating.leave(game.code, player(request))
    return redirect("lobby")


@table_action
def ready(request: HttpRequest, game: Game) -> None:
    seating.be_ready(game.code, player(request))


@table_action
def setup(request: HttpRequest, game: Game) -> None:
    tables.configure(game.code, player(request), cleaned(SetupForm(request.POST)))


@table_action
def start(request: HttpRequest, game: Game) -> None:
    mark_present(request, game)
    # The options come along, so that a choice made just before the click is never missed.
    if "edition" in request.POST:
        tables.configure(game.code, player(request), cleaned(SetupForm(request.POST)))
    tables.start(game.code, player(request))


@table_action
def close(request: HttpRequest, game: Game) -> None:
    tables.close(game.code, player(request))
    pairing.take_back_from_host(game.code, timezone.now())


@table_action
def add_bot(request: HttpRequest, game: Game) -> None:
    level = cleaned(BotForm(request.POST))["level"] or BotLevel.EASY
    seating.add_bot(game.code, player(request), level)


@table_action
def add_extra(request: HttpRequest, game: Game) -> None:
    seating.add_extra(game.code, player(request), request.POST.get("nickname", ""))


@table_action
def fill_with_bots(request: HttpRequest, game: Game) -> None:
    matchmaking.fill_with_bots(game.code, player(request))


@table_action
def adjust_seat(request: HttpRequest, game: Game, seat: int) -> None:
    seating.adjust(game.code, player(request), seat, **cleaned(SeatForm(request.POST)))


@table_action
def remove_seat(request: HttpRequest, game: Game, seat: int) -> None:
    seating.remove(game.code, player(request), seat)


@table_action
def name_seat(request: HttpRequest, game: Game, seat: int) -> None:
    seating.rename(game.code, player(request), seat, request.POST.get("nickname", ""))


@table_action
def set_style(request: HttpRequest, game: Game, seat: int) -> None:
    seating.set_style(game.code, player(request), seat, **cleaned(StyleForm(request.POST)))
