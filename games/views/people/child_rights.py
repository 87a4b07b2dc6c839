"""Makes a chosen child the request's user, and keeps every child to the routes that are theirs."""

from typing import Any

from django.http import HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from games.errors import NotAllowed
from games.queries.people.sessions import person_of
from games.views.common import Request, is_child
from games.views.errors import refusal_page
from games.views.language import speak_as_child

from .pages import url_with_next

# A route that is not here is for grown-ups, so a new one is closed until someone opens it.
FOR_CHILDREN = {
    *("alerts", "alerts-subscribe", "alerts-unsubscribe", "alerts-decline", "alerts-stop"),
    *("home", "rules", "privacy", "language", "manifest", "choose-player", "gate"),
    "service-worker",
    *("play-now", "play-with-friends", "play-again", "learn", "join-by-code", "challenge"),
    "my-games",
    "club-here",
    *("door", "faces", "card", "next-player"),
    *("clubs", "club", "club-tables", "club-play"),
    "cup",
}
# Playing alone is for everyone.
NAMESPACES_FOR_CHILDREN = ("daily:", "computer:", "prizes:")
# A table's routes are all theirs, apart from these. `look_up` keeps them from strangers' tables.
TABLE_ROUTES_FOR_GROWN_UPS = {"table:claim", "table:seat-link"}


def is_for_children(route: str) -> bool:
    if route.startswith("table:"):
        return route not in TABLE_ROUTES_FOR_GROWN_UPS
    return route in FOR_CHILDREN or route.startswith(NAMESPACES_FOR_CHILDREN)


class ChildMiddleware(MiddlewareMixin):
    def process_request(self, request: Request) -> None:
        request.user = SimpleLazyObject(lambda: person_of(request))  # type: ignore[assignment]

    def process_view(self, request: Request, *view: Any) -> HttpResponse | None:
        if not is_child(request):
            return None
        speak_as_child(request)
        assert request.resolver_match is not None
        if is_for_children(request.resolver_match.view_name):
            return None
        if request.method in ("GET", "HEAD") and not request.htmx:
            return HttpResponseRedirect(url_with_next("gate", request.get_full_path()))
        return refusal_page(request, NotAllowed(_("That is for grown-ups.")))
