"""The page behind a door's code."""

from django.http import HttpResponse
from django.shortcuts import redirect

from games.views.common import Request


def door(request: Request, code: str) -> HttpResponse:
    return redirect("home")
