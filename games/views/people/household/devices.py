"""A child's own device: the guardian's code, the browser that scans it, and taking it away."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from games.accounts.models import User
from games.codes import qr_code
from games.display.context import link_to_send
from games.queries.people.devices import child_of_code, devices_of, open_codes
from games.services.people import devices
from games.views.common import Request
from games.views.people.pages import form_page, page, with_name
from games.views.people.switching import holder_of, log_in_child
from games.views.way_back import origin_of

from .base import about_child


@about_child
def code(request: Request, guardian: User, child: User) -> HttpResponse:
    if request.method == "POST":
        if "cancel" in request.POST:
            devices.cancel_code(child)
        else:
            devices.make_code(child)
        return redirect("child-device", child.pk)
    waiting = open_codes().filter(child=child).first()
    if request.htmx:  # the page asks whether the code that it shows is still good
        is_shown = waiting and str(waiting.pk) == request.GET.get("shown")
        return HttpResponse(status=204) if is_shown else HttpResponseClientRefresh()
    link = link_to_send(origin_of(request), "use-device-code", waiting.token) if waiting else ""
    return page(
        request,
        "household/code",
        child=child,
        code=waiting,
        link=link,
        picture=link and qr_code(link),
        minutes=devices.CODE_MINUTES,
        devices=devices_of(child),
    )


@about_child
def take_away(request: Request, guardian: User, child: User) -> HttpResponse:
    if request.method == "POST":
        devices.take_away(child)
        messages.success(request, with_name(_("%(name)s has no device now."), child.nickname))
    return redirect("child", child.pk)


@form_page
def use_code(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST uses the code up, so a chat app's preview does no harm."""
    child, holder = child_of_code(token), holder_of(request)
    if child is None:
        return page(request, "household/code_spent", status=devices.CodeIsSpent.status)
    if request.method != "POST" or not holder.lets_go(request):
        shown = {"child": child, "token": token, "holder": holder}
        return page(request, "household/use_code", 200, next=request.path, **shown)
    log_in_child(request, devices.use_code(token))
    holder.let_guests_go()
    request.session.save()
    devices.note_session(token, request.session.session_key or "")
    return redirect("home")
