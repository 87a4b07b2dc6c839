"""The waiting room's forms."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.accounts.models import User
from games.accounts.names import clean_nickname
from games.models import BotLevel, Game
from games.queries.tables.table import seats_of
from games.services.people import children, guests
from games.services.tables import challenges, hosting, matchmaking, pairing, waiting_room
from games.views.common import Request, current_user, user_or_new_guest

from .base import cleaned, mark_present, player, table_action
from .forms import BotForm, RelativeForm, SeatForm, SetupForm, StyleForm


@table_action
def join(request: Request, game: Game) -> HttpResponse | None:
    nickname = clean_nickname(request.POST.get("nickname", ""))
    user = current_user(request)
    _require_own_name(user, nickname)
    if (
        game.is_rated
        and not game.table_kind.is_rated_between_accounts
        and (user is None or user.is_guest)
    ):
        messages.info(request, waiting_room.NEEDS_ACCOUNT)
        return redirect_to_login(game.get_absolute_url(), "signup")
    user = user_or_new_guest(request, lambda: waiting_room.require_free_seat(game, seats_of(game)))
    waiting_room.join(game.code, user, nickname, _terms_shown(request))
    if "nickname" in request.POST:  # else no name was offered
        _let_name_last(game, user, nickname)
    return None


def _require_own_name(user: User | None, nickname: str) -> None:
    if nickname and user and user.is_guest and not user.is_child:
        children.require_own_name(user, nickname)


def _terms_shown(request: Request) -> str:
    return request.POST.get("terms", "")


def _let_name_last(game: Game, user: User, nickname: str) -> None:
    if not user.is_guest or user.is_child or not game.is_among_friends:
        return
    if nickname:
        guests.take_name(user, nickname)
    else:
        guests.decline_name(user)


@table_action
def seat_relative(request: Request, game: Game) -> None:
    person = cleaned(RelativeForm(request.POST))["person"]
    waiting_room.seat_relative(game.code, player(request), person, _terms_shown(request))


@table_action
def decline(request: Request, game: Game) -> HttpResponse:
    challenges.decline(game.code, player(request))
    return redirect("home")


@table_action
def leave(request: Request, game: Game) -> HttpResponse:
    user = player(request)
    waiting_room.leave(game.code, user)
    return redirect("home" if user.is_child else "lobby")


@table_action
def ready(request: Request, game: Game) -> None:
    waiting_room.be_ready(game.code, player(request), _terms_shown(request))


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
    user, nickname = player(request), request.POST.get("nickname", "")
    if is_own := game.seats.filter(pk=seat, user=user, is_extra=False).exists():
        _require_own_name(user, clean_nickname(nickname))
    waiting_room.rename(game.code, user, seat, nickname)
    if is_own:
        _let_name_last(game, user, nickname)


@table_action
def set_style(request: Request, game: Game, seat: int) -> None:
    waiting_room.set_style(game.code, player(request), seat, **cleaned(StyleForm(request.POST)))
