"""A day's puzzles, on the table."""

from django.http import HttpResponse
from django.shortcuts import redirect

from games.views.common import Request


def puzzle(request: Request, day: str = "") -> HttpResponse:
    return redirect("home")
