"""The page for teachers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.models.clubs import MAX_CLUB_NAME_LENGTH
from games.services.clubs.membership import MOST_MEMBERS

from .people.pages import url_with_next


@require_safe
def teachers(request: HttpRequest) -> HttpResponse:
    context = {
        "most": MOST_MEMBERS,
        "longest_name": MAX_CLUB_NAME_LENGTH,
        "sign_up": url_with_next("signup", reverse("teachers")),
    }
    return render(request, "classes/teachers.html", context)
