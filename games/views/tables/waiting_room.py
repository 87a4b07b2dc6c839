"""The waiting room's forms."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.accounts.names import clean_nickname
from games.models import BotLevel, Game
from games.queries.tables.table import seats_of
from games.services.tables import hosting, matchmaking, pairing, waiting_room
from games.views.common import Request, current_user, user_or_new_guest

from .base import cleaned, mark_present, player, table_action
from .forms import BotForm, SeatForm, SetupForm, StyleForm


@table_action
def join(request: Request, game: Game) -> HttpResponse | None:
    nickname = clean_nickname(request.POST.get("nickname", ""))
    user = current_user(request)
    if (
        game.is_rated
        and not game.table_kind.is_rated_between_accounts
        and (user is None or user.is_guest)
    ):
        messages.info(request, waiting_room.NEEDS_ACCOUNT)
        return redirect_to_login(game.get_absolute_url(), "signup")
    if user is None:
        waiting_room.require_free_seat(game, seats_of(game))  # before a guest is made for nothing
    waiting_room.join(game.code, user_or_new_guest(request), nickname)
    return None


@table_action
def leave(request: Request, game: Game) -> HttpResponse:
    waiting_room.leave(game.code, player(request))
    return redirect("lobby")


@table_action
def ready(request: Request, game: Game) -> None:
    waiting_room.be_ready(game.code, player(request))


@table_action
def setup(request: Request, game: Game) -> None:
    hosting.configure(game.code, player(request), cleaned(SetupForm(request.POST)))


@table_action
def start(request: Request, game: Game) -> None:
    mark_present(request, game)
    # The options come along, so that a choice made just before the click is never missed.
    if "edition" in request.POST:
        hosting.configure(game.code, player(request), cleaned(SetupForm(request.POST)))
    hosting.start(game.code, player(request))


@table_action
def close(request: Request, game: Game) -> None:
    hosting.close(game.code, player(request))
    pairing.take_back_from_host(game.code, timezone.now())


@table_action
def add_bot(request: Request, game: Game) -> None:
    level = cleaned(BotForm(request.POST))["level"] or BotLevel.EASY
    waiting_room.add_bot(game.code, player(request), level)


@table_action
def add_extra(request: Request, game: Game) -> None:
    waiting_room.add_extra(game.code, player(request), request.POST.get("nickname", ""))


@table_action
def fill_with_bots(request: Request, game: Game) -> None:
    matchmaking.fill_with_bots(game.code, player(request))


@table_action
def adjust_seat(request: Request, game: Game, seat: int) -> None:
    waiting_room.adjust(game.code, player(request), seat, **cleaned(SeatForm(request.POST)))


@table_action
def remove_seat(request: Request, game: Game, seat: int) -> None:
    waiting_room.remove(game.code, player(request), seat)


@table_action
def name_seat(request: Request, game: Game, seat: int) -> None:
    waiting_room.rename(game.code, player(request), seat, request.POST.get("nickname", ""))


@table_action
def set_style(request: Request, game: Game, seat: int) -> None:
    waiting_room.set_style(game.code, player(request), seat, **cleaned(StyleForm(request.POST)))
