"""Someone who already plays is invited, says yes on their own device, and is let in."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from games.accounts.names import MAX_NAME_LENGTH, clean_nickname
from games.accounts.throttle import ACCOUNT_CHANGES
from games.family.queries.members import family_of, read_family
from games.family.services import members
from games.family.services.cards import may_allow_card
from games.models import Club
from games.people.services import guests
from games.people.views.guest_merge import note_own_device
from games.people.views.settings import confirmation
from games.site.views.shortcuts import (
    Request,
    current_user,
    form_page,
    guesser_of,
    next_path,
    origin_of,
    required_user,
    user_or_new_guest,
    with_name,
)
from games.tables.display.context import link_to_send
from games.tools.codes import qr_code
from games.tools.errors import BadInput


@form_page
def invite(request: Request) -> HttpResponse:
    if request.method == "POST":
        parent = user_or_new_guest(request)
        ACCOUNT_CHANGES.spend(parent.pk)
        if "renew" in request.POST:
            members.renew_invitation(parent)
            messages.success(request, _("This link is new. The old one no longer works."))
        else:
            members.open_family(parent)
        return redirect("family-invite")
    user = current_user(request)
    if user is None or (family := family_of(user.household_id)) is None:
        return redirect("household")
    link = link_to_send(origin_of(request), "family-invitation", family.invitation)
    return render(request, "family/invite.html", {"link": link, "picture": qr_code(link)})


@form_page
def invitation(request: Request, invitation: str) -> HttpResponse:
    """Its reader is still a stranger, so it names only whose family it is."""
    family, problem = members.follow_invitation(invitation, guesser_of(request)), None
    if request.method == "POST":
        try:
            return _ask(request, family)
        except BadInput as refusal:
            problem = refusal
    user = current_user(request)
    asked = family.join_requests.filter(user=user).first() if user else None
    if request.htmx:
        is_waiting = asked and asked.is_waiting
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if user and not asked and family.memberships.filter(user=user).exists():
        return redirect(family)
    context = {
        "head": family.household,
        "asked": asked,
        "may_allow_card": user is None or may_allow_card(user),
        "nickname": request.POST.get("nickname", user.nickname if user else ""),
        "nickname_error": problem,
        "longest_nickname": MAX_NAME_LENGTH,
    }
    return render(request, "family/invitation.html", context, status=422 if problem else 200)


def _ask(request: Request, family: Club) -> HttpResponse:
    name = clean_nickname(request.POST.get("nickname", ""))
    user = user_or_new_guest(request, lambda: members.require_room_to_ask(family))
    if name and user.is_guest and name != user.nickname:
        guests.take_name(user, name)
    wishes = {wish: wish in request.POST for wish in ("allows_card", "as_parent")}
    members.ask_to_join(family, user, **wishes)
    note_own_device(request)
    return HttpResponseRedirect(request.path)


@form_page
def answer(request: Request, request_id: int) -> HttpResponse:
    """Only a second parent needs a page, which says what they will be able to do."""
    parent = required_user(request)
    asked = members.request_to(parent, request_id)
    if "no" in request.POST:
        members.turn_away(parent, request_id)
        return HttpResponseRedirect(next_path(request))
    if asked.as_parent and not (form := confirmation(request, parent)).is_valid():
        theirs = read_family(asked.user_id, family_of(asked.user_id)).people
        coming = [one for one in theirs if one not in (asked.user, parent)]
        context = {"asked": asked, "form": form, "coming": coming}
        return render(request, "family/second_parent.html", context)
    if request.method == "POST":
        name = members.let_in(parent, request_id).familiar_name
        messages.success(request, with_name(_("%(name)s is in your family."), name))
    return redirect("household")
