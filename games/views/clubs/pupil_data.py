"""A pupil's data, for the leaders who look after them."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.queries.clubs.pupils import pupil_of_leader
from games.views.common import Request, current_user
from games.views.people.my_data import data_file


@require_safe
@never_cache
def download(request: Request, club_id: int, pupil_id: int) -> HttpResponse:
    pupil = pupil_of_leader(club_id, current_user(request), pupil_id)
    return data_file(request, pupil, f"trash-pupil-{pupil.pk}.json")
