"""/household/: adding a child, and everyone's scores."""

import random

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games import limits
from games.accounts.guests import AVATARS
from games.accounts.models import User
from games.queries.counting.learners import has_child_who_counts
from games.queries.people.scores import pairings_among, scores_of
from games.services.people import accounts, children
from games.views.common import current_user, network_of, user_or_new_guest
from games.views.people.pages import form_page, page, posted, with_name

from .forms import NewChildForm


@form_page
def overview(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    people = [user, *user.children.order_by("pk")] if user else []
    form = NewChildForm(people, posted(request))
    if form.is_valid():
        details = form.details()
        limits.GUESTS.spend(network_of(request))
        with form.showing_clashes():
            child = children.set_up_child(user or _new_guardian(request, details.avatar), details)
            messages.success(request, with_name(_("%(name)s can play now."), child.nickname))
            return redirect("household")
    has_children = len(people) > 1
    return page(
        request,
        "household/overview",
        form=form,
        scores=scores_of(people) if has_children else [],
        pairings=pairings_among(people),
        has_report=user is not None and has_children and has_child_who_counts(user),
        has_room=len(people) <= children.MOST_CHILDREN,
    )


def _new_guardian(request: HttpRequest, childs_avatar: str) -> User:
    """The visitor was offered every face, so the one that they are dealt gives way."""
    guest = user_or_new_guest(request)
    if guest.avatar == childs_avatar:
        accounts.change_avatar(guest, random.choice([a for a in AVATARS if a != childs_avatar]))
    return guest
