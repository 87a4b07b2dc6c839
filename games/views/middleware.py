"""Turns a refusal that no view caught into a clear page or notice."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.errors import Refused

from .errors import refusal_page


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        return refusal_page(request, exception)
