"""Refusals as pages or notices. Django's other error pages need only their templates."""

import logging
import re

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path, reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.tables.queries.lobby import has_asked
from games.tools.errors import Gone, KeptOut, NeedsApproval, NoSuchTable, Refused

from .shortcuts import Request, current_user, notice, page_above

logger = logging.getLogger(__name__)


_PAGES = {403: "403.html", 404: "404.html", 429: "429.html", 503: "503.html"}
_HIDDEN = (KeptOut, NoSuchTable)


def refusal_page(request: Request, refusal: Refused) -> HttpResponse:
    # htmx swaps a refusal in, so a whole page would land in the middle of the current one.
    if not request.htmx:
        if isinstance(refusal, NeedsApproval) and (child := current_user(request)):
            context = {"code": refusal.code, "has_asked": has_asked(child, refusal.code)}
            return render(request, "tables/approval/ask.html", context, status=refusal.status)
        page = _PAGES.get(refusal.status, "400.html")
        context = {"message": str(refusal), "way_back": way_back_to_table(request, refusal)}
        return render(request, page, context, status=refusal.status)
    response = notice(str(refusal), refusal.status)
    if refusal.status == 404 or isinstance(refusal, KeptOut):
        # What the page shows has gone. Loaded again, it says so and asks no more.
        response["HX-Refresh"] = "true"
    return response


def way_back_to_table(request: Request, refusal: Refused | None) -> str:
    """A table may refuse one of its own players, whom it does not know in a new browser."""
    route = request.resolver_match
    if not (route and route.view_name == "table:page" and isinstance(refusal, _HIDDEN)):
        return ""
    user = current_user(request)
    if user and (user.is_child or not user.is_guest):
        return ""
    seat = {"seat": request.GET["seat"][:20]} if "seat" in request.GET else {}
    return reverse("way-back", query={"table": route.kwargs["code"][:40], **seat})


def out_of_date(request: Request, reason: str = "") -> HttpResponse:
    """For a form with the wrong CSRF token, or from someone else's page."""
    if request.htmx:
        return notice(_("This page is out of date. Reload it and try again."), 403)
    back = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host())
    return render(request, "403_csrf.html", {"back": back if is_ours else ""}, status=403)


def permission_denied(request: Request, exception: Exception) -> HttpResponse:
    if request.htmx:
        return notice(_("You aren’t allowed to do that."), 403)
    return render(request, "403.html", status=403)


# Gives a clear page or notice for whatever a view did not answer itself.


LONGEST_LINK = 300
# The full stop, bracket or words that a chat app took for the end of a link.
_TRAILER = re.compile(r"(?:(?<=/)[^A-Za-z0-9/][^/]*|[^A-Za-z0-9]+)/*$")


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: Request, exception: Exception) -> HttpResponse | None:
        if _lost_a_race_with_deletion(exception):
            logger.warning("%s needed something that had just gone: %s", request.path, exception)
            exception = Gone()
        return refusal_page(request, exception) if isinstance(exception, Refused) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method != "GET":
            return response
        if response.status_code == 405 and not response.content:
            back = page_above(request.path) or reverse("home")
            response.content = render_to_string("405.html", {"this_page": back}, request)
            return response
        if response.status_code == 404 and request.resolver_match is None:
            link, trailers = _TRAILER.subn("", request.path[:LONGEST_LINK])
            path = next(filter(is_valid_path, (link.rstrip("/") + "/", link)), None)
            if trailers and link and path and path != request.path:
                return HttpResponseRedirect(escape_uri_path(path))
        return response


def _lost_a_race_with_deletion(error: Exception) -> bool:
    """Any request may: it reads a row, someone deletes that, and then it writes."""
    if isinstance(error, IntegrityError):
        return "foreign key" in str(error).lower()
    if type(error) is DatabaseError:
        return "did not affect any rows" in str(error)
    return isinstance(error, ObjectDoesNotExist)
