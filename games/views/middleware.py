"""Turns a refusal that no view caught into a clear page or notice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.errors import Refused

from .common import is_htmx, notice


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        if is_htmx(request):
            return notice(str(exception), exception.status)
        page = {403: "403.html", 404: "404.html", 429: "429.html"}.get(exception.status, "400.html")
        return render(request, page, {"message": str(exception)}, status=exception.status)
