"""The name that a guest types for their own people."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.throttle import ACCOUNT_CHANGES
from games.errors import BadInput, NotAllowed
from games.services.people import guests
from games.views.common import current_user

from .pages import next_path


@require_POST
def name_guest(request: HttpRequest) -> HttpResponse:
    guest = current_user(request)
    if guest is None or not guest.is_guest:
        raise NotAllowed(_("That is for guests. An account has its own name."))
    ACCOUNT_CHANGES.spend(guest.pk)
    try:
        if "not_now" in request.POST:
            guests.decline_name(guest)
        else:
            guests.take_name(guest, request.POST.get("nickname", ""))
    except BadInput as refusal:
        messages.error(request, str(refusal))
    return HttpResponseRedirect(next_path(request))
