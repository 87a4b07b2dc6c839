"""/household/: the family's page, where its people are added."""

import random
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.guests import AVATARS
from games.accounts.models import User
from games.clubs.views import note_club_visit
from games.family.display import family_context
from games.family.queries.members import Family, families_of, read_family
from games.family.services import members
from games.models import Club
from games.people.forms import NewChildForm
from games.people.queries.household import is_due_name_offer
from games.people.services import accounts, children
from games.people.services.pin import stored_pin
from games.site.views.shortcuts import (
    Request,
    current_user,
    form_page,
    network_of,
    posted,
    user_or_new_guest,
    with_name,
)
from games.tools import limits
from games.tools.errors import BadInput

OFFER_PIN_FOR = timedelta(minutes=15)  # after a child is added


@form_page
def overview(request: Request) -> HttpResponse:
    user = current_user(request)
    clubs = list(families_of(user)) if user else []
    own = next((club for club in clubs if user and club.household_id == user.household_id), None)
    family = read_family(user.household_id, own) if user else Family(0, None, [], {}, {})
    is_for_grown_up = "nickname" in request.POST
    form = NewChildForm(
        _with_faces_of_their_own(family), None if is_for_grown_up else posted(request)
    )
    context: dict[str, Any] = {"form": form}
    if is_for_grown_up:
        try:
            return _add_grown_up(request)
        except BadInput as refusal:
            context |= {"nickname": request.POST["nickname"], "nickname_error": refusal}
    elif form.is_valid():
        details = form.details()
        limits.GUESTS.spend(network_of(request))
        with form.showing_clashes():
            child = children.set_up_child(user or _new_guardian(request, details.avatar), details)
            messages.success(request, with_name(_("%(name)s can play now."), child.nickname))
            return redirect("household")
    if user:
        context |= _about(request, user, family, [club for club in clubs if club != own])
    return render(request, "family/overview.html", context, status=422 if is_for_grown_up else 200)


def _with_faces_of_their_own(family: Family) -> list[User]:
    """Everyone, while that leaves a new child a face. The household's are never on offer."""
    if {one.avatar for one in family.people} >= set(AVATARS):
        return [one for one in family.people if one.household_id == family.head_id]
    return family.people


def _about(request: Request, user: User, own: Family, others: list[Club]) -> dict[str, Any]:
    """Their own family, unless they have none, or have asked for another that they are in."""
    asked, has_own, now = request.GET.get("family"), len(own.people) > 1, timezone.now()
    other = next((club for club in others if str(club.pk) == asked), None)
    if others and not (other or has_own or asked == "own" or request.method == "POST"):
        other = others[0]
    family = read_family(other.household_id or 0, other) if other else own
    if family.club:
        note_club_visit(request, family.club)
    young = [one for one in family.people if one.is_child]
    has_pin = other is None and bool(stored_pin(user))
    context = {
        "family": family,
        "is_parent": other is None,
        "place": family.memberships.get(user.pk),
        "other_families": others,
        "has_own_family": has_own,
        "has_children": bool(young),
        "is_full": len(young) >= children.MOST_CHILDREN,
        "goes_unnamed": is_due_name_offer(user) and len(family.people) > len(young) + 1,
        "has_pin": has_pin,
        "offers_pin": not has_pin and any(now - one.date_joined < OFFER_PIN_FOR for one in young),
    }
    if len(family.people) > 1:
        context |= family_context(family, user, now, in_full="scores" in request.GET)
    return context


def _add_grown_up(request: Request) -> HttpResponse:
    name = children.childs_name(request.POST["nickname"])  # before a guest is made for nothing
    limits.GUESTS.spend(network_of(request))
    return redirect("relative", members.add_grown_up(user_or_new_guest(request), name).pk)


def _new_guardian(request: Request, childs_avatar: str) -> User:
    """The visitor was offered every face, so the one that they are dealt gives way."""
    guest = user_or_new_guest(request)
    if guest.avatar == childs_avatar:
        accounts.change_avatar(guest, random.choice([a for a in AVATARS if a != childs_avatar]))
    return guest
