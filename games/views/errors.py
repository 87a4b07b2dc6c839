"""The refusals that Django makes by itself. Its other error pages need only their templates."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from .common import is_htmx, notice


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    # htmx swaps a 403 in, so a whole page would land in the middle of the current one.
    if is_htmx(request):
        return notice("This page is out of date. Reload it and try again.", 403)
    back = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host())
    return render(request, "403_csrf.html", {"back": back if is_ours else ""}, status=403)


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_htmx(request):
        return notice("You aren’t allowed to do that.", 403)
    return render(request, "403.html", status=403)
