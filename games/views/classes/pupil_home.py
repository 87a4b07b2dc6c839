"""A pupil's home page, where they wait for the teacher."""

import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.accounts.models import User
from games.queries.classes.door import out_of_class
from games.queries.classes.pupil_home import pupil_home_of
from games.services.clubs import presence

from .switching import PICKED_AT

NOT_ME_SECONDS = 120


def pupil_home(request: HttpRequest, pupil: User) -> HttpResponse:
    home = pupil_home_of(pupil)
    if "waiting" in request.GET:  # the page's own refresh, which stands in for a socket
        lease = home.me.here_until
        is_due = lease is None or lease < timezone.now() + presence.PAGE_LEASE / 2
        if is_due and not out_of_class([request.session.session_key or ""]):
            presence.arrive(home.me.club_id, pupil)
        if home.round_table:
            return redirect("table:page", home.round_table.code)
    has_just_picked = time.time() - request.session.get(PICKED_AT, 0) < NOT_ME_SECONDS
    return render(request, "home/pupil.html", {"home": home, "has_just_picked": has_just_picked})
