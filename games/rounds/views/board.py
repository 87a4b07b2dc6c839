"""The live board's page, and the way to follow a club without a socket."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import User
from games.clubs.queries import NoSuchClub, club_of_leader, club_of_member
from games.clubs.services import presence
from games.clubs.views import club_and_leader, note_club_visit
from games.people.queries.sessions import Login, login_of
from games.rounds.display import ClubBoard, directions
from games.rounds.queries import ClubNow, club_now, progress_of
from games.rounds.services import leading
from games.site.views.idempotency import form_fields
from games.site.views.shortcuts import Request, cleaned, current_user, last_seen, origin_of
from games.tools import limits
from games.tools.errors import Refused

REFRESH_SECONDS = 10  # without scripts: time enough to confirm something


@require_safe
@never_cache
def page(request: Request, club_id: int) -> HttpResponse:
    now, login = _admit(request, club_id, to_board=True)
    note_club_visit(request, now.club)
    context = {
        "club": now.club,
        "board": _draw(request, now, login, form_fields(request)),
        "refresh_seconds": REFRESH_SECONDS,
    }
    return render(request, "rounds/board/page.html", context)


@require_POST
def here(request: Request, club_id: int) -> HttpResponse:
    """Renews the lease, and answers what a socket would have been sent."""
    shows_board = "board" in request.POST
    now, login = _admit(request, club_id, to_board=shows_board)
    limits.TABLE_ACTIONS.spend(login.user_id)
    presence.renew({club_id: [login]})
    board = _draw(request, now, login) if shows_board else ""
    return JsonResponse({"follow": directions(now, login), "board": board})


def _admit(request: Request, club_id: int, *, to_board: bool) -> tuple[ClubNow, Login]:
    (club_of_leader if to_board else club_of_member)(club_id, current_user(request))
    now, login = club_now(club_id, timezone.now()), login_of(request)
    if not (now and login and now.admits(login.user_id, to_board=to_board)):
        raise NoSuchClub(
            _("This club or class has closed, or you are not in it. Log in, or ask for its link.")
        )
    return now, login


def _draw(request: Request, now: ClubNow, login: Login, fields: str = "") -> str:
    at = timezone.now()
    board = ClubBoard(now, progress_of(now.round, {}) if now.round else {}, at)
    return board.draw(login.user_id, origin_of(request), at).whole(fields)


# The buttons of a club's board. Each leads back to it.


class TakePartForm(forms.Form):
    child = forms.IntegerField(
        label=gettext_lazy("Player"), min_value=1, max_value=2**31 - 1, required=False
    )


def board_action(action: Callable[..., None]) -> Callable[..., HttpResponse]:
    """The action gets the request, the club's id and the leader."""

    @wraps(action)
    def answered(request: Request, club_id: int, **rest: Any) -> HttpResponse:
        _club, leader = club_and_leader(request, club_id)
        try:
            limits.TABLE_ACTIONS.spend(leader.pk)
            action(request, club_id, leader, **rest)
        except Refused as refusal:
            if request.htmx:
                raise
            messages.error(request, str(refusal))
        # The change itself reaches an open board by its socket.
        return HttpResponse(status=204) if request.htmx else redirect("club-board", club_id)

    return require_POST(answered)


def seen_round(request: Request) -> int | None:
    return last_seen(request, _("Round"))


@board_action
def start(request: Request, club_id: int, leader: User) -> None:
    limits.ROUNDS.spend(leader.pk)
    leading.start_round(club_id, leader, seen_round(request))


@board_action
def add_latecomers(request: Request, club_id: int, leader: User) -> None:
    leading.add_latecomers(club_id, leader, seen_round(request))


@board_action
def pause(request: Request, club_id: int, leader: User) -> None:
    leading.pause_round(club_id, leader, True, seen_round(request))


@board_action
def resume(request: Request, club_id: int, leader: User) -> None:
    leading.pause_round(club_id, leader, False, seen_round(request))


@board_action
def end(request: Request, club_id: int, leader: User) -> None:
    leading.end_round(club_id, leader, seen_round(request))


@board_action
def hand_to_bot(request: Request, club_id: int, leader: User, seat: int) -> None:
    leading.give_seat_to_bot(club_id, leader, seat)


@board_action
def take_part(request: Request, club_id: int, leader: User) -> None:
    child_id = cleaned(TakePartForm(request.POST))["child"]
    leading.take_part(club_id, leader, request.POST.get("plays") == "on", child_id)


@board_action
def end_cup(request: Request, club_id: int, leader: User, cup_id: int) -> None:
    leading.end_cup(club_id, leader, cup_id, cancel="cancel" in request.POST)
