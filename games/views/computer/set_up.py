from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def set_up(request: HttpRequest) -> HttpResponse:
    return render(request, "computer/set_up.html")
