from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def ladder(request: HttpRequest) -> HttpResponse:
    return render(request, "computer/ladder.html")
