"""Whose the browser is for this request, and the gate between children and grown-ups."""

from typing import Any

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.models import User
from games.people import signals
from games.people.queries.household import NotYourChild, on_this_device
from games.people.queries.sessions import CHILD_COOKIE, CHOSEN_CHILD, person_of
from games.site.routes import Open, is_open
from games.site.views.cookies import set_private_cookie
from games.site.views.errors import refusal_page
from games.site.views.idempotency import for_whole_device
from games.site.views.language import speak_as_child
from games.site.views.shortcuts import (
    Request,
    current_user,
    form_page,
    is_child,
    next_path,
    page,
    url_with_next,
)
from games.tools.errors import NotAllowed

from .guest_merge import GUEST_ON_OFFER, give_back_to_guest
from .handover import (
    awaits_grown_up,
    gate_form,
    hand_over_if_due,
    hand_to_child,
    note_table,
    table_code,
    take_back,
)

# A table's forms that change none of its seats.
_PLAY = {"table:move", "table:react"}
_WAITING = "games.waiting_guest"  # in a request's META, since a logout empties the session


class ChildMiddleware(MiddlewareMixin):
    def process_request(self, request: Request) -> None:
        request.user = SimpleLazyObject(lambda: _identify(request))  # type: ignore[assignment]

    def process_view(self, request: Request, *view: Any) -> HttpResponse | None:
        assert request.resolver_match is not None
        _give_back_if_logged_out(request)
        route, user = request.resolver_match, current_user(request)
        is_background = is_open(route, Open.BACKGROUND) or not request.accepts("text/html")
        if user and not user.is_child and not is_background:
            hand_over_if_due(request, user)
            if route.view_name == "table:page" and request.user == user:
                note_table(request, user)
        if is_child(request):
            speak_as_child(request)
            return None if is_open(route, Open.CHILDREN) else _to_gate(request)
        if not awaits_grown_up(request) or is_open(route, Open.VACANT_DEVICES):
            return None
        if CHOSEN_CHILD not in request.session:
            if route.view_name == "use-device-code":
                return None
            faces = signals.finding_faces.answer(request=request)
            if faces and is_open(route, Open.CHILDREN) and _is_page(request):
                return HttpResponseRedirect(faces)
        response = _to_gate(request)
        if request.htmx:
            response["HX-Refresh"] = "true"  # to take the last child's page off the screen
        return response

    def process_response(self, request: Request, response: HttpResponse) -> HttpResponse:
        route = request.resolver_match
        if route is None or response.status_code >= 500:
            return response
        _give_back_if_logged_out(request)
        if (user := current_user(request)) is None:
            return response
        may_have_seated = request.method == "POST" and route.view_name not in _PLAY
        is_grown_up_at_table = table_code(request) and not user.is_child
        if may_have_seated and is_grown_up_at_table and note_table(request, user):
            response["HX-Refresh"] = "true"
        _mark_browser(request, response)
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)  # or Back would show it to the next person
        return response


def _identify(request: Request) -> User | AnonymousUser:
    if guest_id := request.session.get(GUEST_ON_OFFER):
        request.META[_WAITING] = guest_id, request.session.get(CHOSEN_CHILD)
    return person_of(request)


def _give_back_if_logged_out(request: Request) -> None:
    if not request.user.pk and _WAITING in request.META:
        give_back_to_guest(request, *request.META[_WAITING])


def _is_page(request: Request) -> bool:
    return request.method in ("GET", "HEAD") and not request.htmx


def _to_gate(request: Request) -> HttpResponse:
    if _is_page(request):
        return HttpResponseRedirect(url_with_next("gate", request.get_full_path()))
    return refusal_page(request, NotAllowed(_("That is for grown-ups.")))


def _mark_browser(request: Request, response: HttpResponse) -> None:
    is_marked = bool(request.COOKIES.get(CHILD_COOKIE))
    if is_child(request) and not is_marked:
        set_private_cookie(response, CHILD_COOKIE, "1")
    elif is_marked and not is_child(request):  # the child has an account now
        response.delete_cookie(CHILD_COOKIE)


# Who is playing on this device, and the gate on the way back to the grown-up.


@for_whole_device
@require_POST
def choose_player(request: HttpRequest) -> HttpResponse:
    people = {str(person.pk): person for person in _household(request)}
    person = people.get(request.POST.get("person", ""))
    if person is None:
        raise NotYourChild
    if person == request.user:
        return HttpResponseRedirect(next_path(request))
    if not person.is_child:
        return redirect(url_with_next("gate", next_path(request)))
    hand_to_child(request, person.pk)
    return HttpResponseRedirect(next_path(request))


@for_whole_device
@form_page
def gate(request: HttpRequest) -> HttpResponse:
    """A sum stops a small child's taps, and a PIN any child. Their own device is logged out."""
    faces = signals.finding_faces.answer(request=request)
    if not (is_child(request) or awaits_grown_up(request) or faces):
        return HttpResponseRedirect(next_path(request))
    form = gate_form(request)
    if not form.is_valid():
        children = [person for person in _household(request) if person.is_child]
        return page(
            request, "gate", form=form, children=children, faces=None if children else faces
        )
    child = current_user(request)
    if child and not child.is_on_guardians_device:
        auth.logout(request)
    else:
        take_back(request)
    response = HttpResponseRedirect(next_path(request))
    response.delete_cookie(CHILD_COOKIE)
    signals.gate_passed.send(None, request=request, response=response)
    return response


def _household(request: HttpRequest) -> list[User]:
    owner = auth.get_user(request)
    return on_this_device(owner) if isinstance(owner, User) else []
