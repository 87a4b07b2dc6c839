"""The waiting room's forms."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from games.accounts.models import User
from games.accounts.names import clean_nickname
from games.models import BotLevel, Game
from games.people.services import children as children_services
from games.people.services import guests
from games.people.views.handover import hand_to_child
from games.site.views.shortcuts import (
    Request,
    cleaned,
    current_user,
    guesser_of,
    url_with_next,
    user_or_new_guest,
)
from games.tables.forms import BotForm, RelativeForm, SeatForm, SetupForm, StyleForm
from games.tables.queries.lobby import has_asked
from games.tables.queries.lookup import look_up
from games.tables.queries.table import seats_of, table_of
from games.tables.services import challenges, consent, hosting, quick_match, waiting_room
from games.tools import limits
from games.tools.errors import NeedsApproval

from .shortcuts import mark_present, player, table_action, with_game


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
        children_services.require_own_name(user, nickname)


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
    quick_match.take_back_from_host(game.code, timezone.now())


@table_action
def add_bot(request: Request, game: Game) -> None:
    level = cleaned(BotForm(request.POST))["level"] or BotLevel.EASY
    waiting_room.add_bot(game.code, player(request), level)


@table_action
def add_extra(request: Request, game: Game) -> None:
    waiting_room.add_extra(game.code, player(request), request.POST.get("nickname", ""))


@table_action
def fill_with_bots(request: Request, game: Game) -> None:
    quick_match.fill_with_bots(game.code, player(request))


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


# A child asks to play or watch among new people, and their grown-up answers.


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: Request, code: str) -> HttpResponse:
    """A POST asks. The page that waits for the answer polls it."""
    try:
        code, is_let_in = look_up(code, guesser_of(request), current_user(request)).code, True
    except NeedsApproval as refusal:
        code, is_let_in = refusal.code, False
    if request.htmx and request.method != "POST":
        is_waiting = has_asked(player(request), code)
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if request.method == "POST":
        child = player(request)
        limits.TABLE_ACTIONS.spend(child.pk)
        consent.ask_grown_up(code, child)
        if child.is_on_guardians_device:
            answer = reverse("table:approve", args=[code], query={"back_to": child.pk})
            return redirect(url_with_next("gate", answer))
        if is_let_in:
            messages.info(request, _("Your grown-up can say yes on their home page."))
    return redirect("table:page", code)


@require_http_methods(["GET", "HEAD", "POST"])
@with_game
def approve(request: Request, game: Game) -> HttpResponse:
    """`back_to` is the child who has passed this device over, and who gets it back afterwards."""
    guardian = player(request)
    children = consent.children_of(guardian)
    child = next((one for one in children if str(one.pk) == request.GET.get("back_to")), None)
    if request.method != "POST":
        players = table_of(game).translated().players
        others = [p for p in players if p.user_id and p.household_id != guardian.household_id]
        context = {"child": child, "others": others}
        return render(request, "tables/approval/answer.html", context)
    limits.TABLE_ACTIONS.spend(guardian.pk)
    is_yes = "no" not in request.POST
    consent.answer_child(game.code, guardian, is_yes=is_yes)
    if child:
        hand_to_child(request, child.pk)
    return redirect(game if is_yes else "home")
