"""A grown-up's place in a family: as a parent sees it, and as they do themselves."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.throttle import ACCOUNT_CHANGES
from games.family.queries.members import family_of_member, grown_up_of
from games.family.services import cards, members
from games.models import Membership
from games.people import signals
from games.people.forms import Form
from games.people.queries.devices import devices_of
from games.people.queries.household import other_parent_of
from games.people.queries.login_cards import login_card_token
from games.people.services.pin import stored_pin
from games.people.views.guest_merge import note_own_device
from games.people.views.handover import awaits_grown_up
from games.people.views.settings import confirmation
from games.people.views.switching import welcome_back
from games.site.views.shortcuts import (
    Request,
    current_user,
    form_page,
    is_child,
    next_path,
    origin_of,
    posted,
    required_user,
    url_with_next,
    with_name,
)
from games.tables.display.context import link_to_send
from games.tools.codes import qr_code
from games.tools.errors import BadInput


@form_page
def relative(request: Request, person_id: int) -> HttpResponse:
    member, parent = grown_up_of(current_user(request), person_id), required_user(request)
    if request.method == "POST":
        ACCOUNT_CHANGES.spend(parent.pk)
        return _act_on(request, member)
    token = login_card_token(member) if member.card_issued_at else ""
    link = token and link_to_send(origin_of(request), "card", token)
    context = {
        "member": member,
        "person": member.user,
        "link": link,
        "picture": link and qr_code(link),
        "devices": devices_of(member.user).filter(by_card=True),
        "is_other_parent": member.user.household_id == parent.household_id,
        "may_remove": members.may_remove(parent, member),
    }
    return render(request, "family/relative.html", context)


def _act_on(request: Request, member: Membership) -> HttpResponse:
    parent, action = required_user(request), request.POST.get("action")
    if action == "remove":
        keeps_keys = "keeps_keys" in request.POST
        name = members.remove(parent, member.user_id, keeps_keys=keeps_keys).familiar_name
        messages.success(request, with_name(_("%(name)s is no longer in your family."), name))
        return redirect("household")
    if action == "dismiss":
        cards.dismiss_ask(parent, member.user_id)
        return HttpResponseRedirect(next_path(request))
    if action == "renew":
        cards.renew_card(parent, member.user_id)
        messages.success(request, _("This link is new. No older link or card works."))
    elif action == "withdraw":
        cards.renew_card(parent, member.user_id, is_withdrawn=True)
        messages.success(request, _("The link is withdrawn, and its devices are logged out."))
    else:
        raise BadInput(_("Pick one of the answers."))
    return redirect("relative", member.user_id)


@form_page
def own_place(request: Request, family_id: int) -> HttpResponse:
    family, user = family_of_member(family_id, current_user(request)), required_user(request)
    if request.method == "POST":
        ACCOUNT_CHANGES.spend(user.pk)
        action, session_key = request.POST.get("action"), request.session.session_key or ""
        if action == "allow":
            cards.allow_card(family_id, user)
            note_own_device(request)
            messages.success(request, _("Your family can now send you your link."))
        elif action == "end":
            cards.end_arrangement(family_id, user, session_key)
            messages.success(request, _("The link has ended, and only this device stays in."))
        elif action == "parent":
            members.ask_to_join(family, user, allows_card=False, as_parent=True)
            return redirect(family)
        else:
            raise BadInput(_("Pick one of the answers."))
        return redirect("own-place", family_id)
    is_parent = user.household_id == family.household_id
    context = {
        "family": family,
        "place": family.memberships.get(user=user),
        "is_parent": is_parent,
        "may_leave": not is_parent or other_parent_of(user),
        "may_allow_card": cards.may_allow_card(user),
        "devices": devices_of(user).filter(by_card=True),
    }
    return render(request, "family/own_place.html", context)


@form_page
def leave(request: Request, family_id: int) -> HttpResponse:
    """A parent gives up the children by it, so it takes what deleting one does."""
    family, user = family_of_member(family_id, current_user(request)), required_user(request)
    is_parent = user.household_id == family.household_id
    form = confirmation(request, user) if is_parent else Form(posted(request))
    if form.is_valid():
        members.leave(family_id, user, request.session.session_key or "")
        messages.success(request, _("You have left the family."))
        return redirect("home")
    context = {
        "family": family,
        "form": form,
        "place": family.memberships.get(user=user),
        "other_parent": is_parent and other_parent_of(user),
    }
    return render(request, "family/leave.html", context)


@require_POST
def stop_asking(request: Request, family_id: int) -> HttpResponse:
    members.stop_asking(family_id, required_user(request))
    return HttpResponseRedirect(next_path(request))


@require_POST
def answer_about_keys(request: Request) -> HttpResponse:
    parent, action = required_user(request), request.POST.get("action")
    if action not in ("renew", "keep"):
        raise BadInput(_("Pick one of the answers."))
    if members.answer_about_keys(parent, renews=action == "renew") and action == "renew":
        done = _(
            "Every link is new, and the children’s devices are logged out. Send the new links."
        )
        messages.success(request, done)
        if stored_pin(parent):
            messages.info(request, _("They know the PIN too, so choose a new one."))
            return redirect("pin")
    return redirect("household")


def card_page(request: Request, card: Membership, token: str) -> HttpResponse:
    has_pupils = signals.finding_faces.answer(request=request)
    if is_child(request) or awaits_grown_up(request) or has_pupils:
        return redirect(url_with_next("gate", request.path))
    return welcome_back(request, card.user, lambda: cards.use_card(card, token))
