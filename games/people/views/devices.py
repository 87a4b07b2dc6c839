"""Logging another browser in with a code: a child's own device, or a guest's second."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from games.accounts.models import User
from games.accounts.throttle import ACCOUNT_CHANGES
from games.people.queries.devices import devices_of, open_codes, person_of_code
from games.people.services import devices
from games.site.views.shortcuts import (
    Request,
    current_user,
    form_page,
    next_path,
    origin_of,
    page,
    url_with_next,
    with_name,
)
from games.tables.display.context import link_to_send
from games.tools.codes import qr_code

from .guest_merge import note_device, note_own_device
from .handover import awaits_grown_up
from .household import about_child
from .switching import holder_of, log_in_afresh, welcome_back


@about_child
def code_for_child(request: Request, guardian: User, child: User) -> HttpResponse:
    return _code_page(request, child, "household/code")


@about_child
def take_away(request: Request, guardian: User, child: User) -> HttpResponse:
    if request.method == "POST":
        devices.take_away(child)
        messages.success(request, with_name(_("%(name)s has no device now."), child.nickname))
    return redirect("child", child.pk)


@form_page
def own_devices(request: Request) -> HttpResponse:
    """An account needs none of this, since it can log in anywhere."""
    guest = current_user(request)
    if guest is None or not guest.is_guest:
        return redirect("settings" if guest else "way-back")
    if request.method == "POST":
        ACCOUNT_CHANGES.spend(guest.pk)
        note_own_device(request)
        if "log_out_others" in request.POST:
            devices.shut_out(guest, except_session=request.session.session_key)
            messages.success(request, _("Your other devices are logged out."))
            return redirect("own-devices")
    return _code_page(request, guest, "own_devices")


def _code_page(request: Request, person: User, template: str) -> HttpResponse:
    if request.method == "POST":
        if "cancel" in request.POST:
            devices.cancel_code(person)
        else:
            devices.make_code(person)
        return HttpResponseRedirect(request.path)
    waiting = open_codes().filter(user=person).first()
    if request.htmx:  # the page asks whether the code that it shows is still good
        is_shown = waiting and str(waiting.pk) == request.GET.get("shown")
        return HttpResponse(status=204) if is_shown else HttpResponseClientRefresh()
    link = link_to_send(origin_of(request), "use-device-code", waiting.token) if waiting else ""
    return page(
        request,
        template,
        child=person,
        code=waiting,
        link=link,
        picture=link and qr_code(link),
        minutes=devices.CODE_MINUTES,
        devices=devices_of(person).exclude(session_key=request.session.session_key),
    )


@form_page
def use_code(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST uses the code up, so a chat app's or a mail program's preview does no harm."""
    person = person_of_code(token)
    if person is None:
        return page(request, "household/code_spent", status=devices.CodeIsSpent.status)
    if not person.is_child:
        if awaits_grown_up(request):
            return redirect(url_with_next("gate", request.get_full_path()))
        return welcome_back(request, person, lambda: devices.use_code(token))
    holder = holder_of(request)
    if request.method != "POST" or not holder.lets_go(request):
        shown = {"child": person, "token": token, "holder": holder}
        return page(request, "household/use_code", 200, next=request.path, **shown)
    log_in_afresh(request, devices.use_code(token))
    holder.let_guests_go()
    note_device(request, person)
    return HttpResponseRedirect(next_path(request))
