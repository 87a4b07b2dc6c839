"""The leaders' side of the door."""

from django.http import Http404, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.accounts.models import User
from games.codes import qr_code
from games.display.door import door_link
from games.queries.clubs.leaders import club_of_leader
from games.services.classes import door
from games.views.common import Request, current_user
from games.views.rounds.actions import board_action
from games.views.way_back import origin_of


@board_action
def open_door(request: Request, club_id: int, leader: User) -> None:
    door.open_door(club_id, leader)


@board_action
def close_door(request: Request, club_id: int, leader: User) -> None:
    door.close_door(club_id, leader)


@board_action
def undo(request: Request, club_id: int, leader: User, pupil_id: int) -> None:
    door.undo_pick(club_id, leader, pupil_id)


@require_safe
@cache_control(private=True, no_store=True)
def picture(request: Request, club_id: int) -> HttpResponse:
    link = door_link(origin_of(request), club_of_leader(club_id, current_user(request)))
    if not link:
        raise Http404
    return HttpResponse(qr_code(link), content_type="image/svg+xml")
