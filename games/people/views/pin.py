"""Setting the gate's PIN, and the way past one that is forgotten."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.throttle import ACCOUNT_CHANGES
from games.people.forms import NewPinForm, SpareCodeForm, TypedPasswordForm
from games.people.queries.household import other_parent_of
from games.people.queries.sessions import CHILD_COOKIE
from games.people.services import pin
from games.site.views.idempotency import for_whole_device
from games.site.views.shortcuts import (
    current_user,
    form_page,
    next_path,
    page,
    posted,
    shown_at,
)
from games.tools.codes import spaced

from .handover import HANDOVERS, PinForm, take_back

# In the session: the count of handovers when the PIN was set. The spare code shows until the next.
_SET_AFTER = "games.pin_set_after"


@form_page
def change(request: HttpRequest) -> HttpResponse:
    parent = current_user(request)
    has_pin = parent is not None and bool(pin.stored_pin(parent))
    if parent is None or not (has_pin or parent.own_children.exists()):
        return redirect("household")
    is_removing, handovers = "remove" in request.POST, request.session.get(HANDOVERS, 0)
    check = PinForm(request, parent) if has_pin else None
    form = NewPinForm(None if is_removing else posted(request), use_required_attribute=not has_pin)
    if request.method == "POST" and (check is None or check.is_valid()):
        ACCOUNT_CHANGES.spend(parent.pk)
        if is_removing:
            pin.remove_pin(parent)
            messages.success(request, _("The PIN is gone. The gate asks a sum again."))
            return redirect("household")
        if form.is_valid():
            with shown_at(form, "new_pin"):
                pin.set_pin(parent, form.cleaned_data["new_pin"])
                request.session[_SET_AFTER] = handovers
                messages.success(request, _("The PIN is set."))
                return redirect("pin" if parent.is_guest else "household")
    is_fresh = request.method != "POST" and request.session.get(_SET_AFTER) == handovers
    if has_pin and parent.is_guest and is_fresh and "change" not in request.GET:
        return page(request, "pin/spare", code=spaced(pin.spare_code(parent)))
    return page(request, "pin/change", form=form, check=check)


@for_whole_device
@form_page
def forgotten(request: HttpRequest) -> HttpResponse:
    """It takes what no child has: the password of whoever is logged in, or their spare code."""
    parent = parent_with_pin(request)
    if parent is None:
        return HttpResponseRedirect(next_path(request))
    form = (SpareCodeForm if parent.is_guest else TypedPasswordForm)(parent, posted(request))
    if not form.is_valid():
        other = other_parent_of(parent)
        return page(request, "pin/forgotten", form=form, parent=parent, other_parent=other)
    pin.remove_pin(parent)
    take_back(request)
    messages.success(request, _("The old PIN is gone. Choose a new one."))
    response = redirect("pin")
    response.delete_cookie(CHILD_COOKIE)
    return response


def parent_with_pin(request: HttpRequest) -> User | None:
    """Whoever is logged in, though a child may have their device."""
    owner = auth.get_user(request)
    is_grown_up = isinstance(owner, User) and not owner.is_child
    return owner if isinstance(owner, User) and is_grown_up and pin.stored_pin(owner) else None
