"""The offer to keep what a guest had, after a login on their device."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import BadInput, Refused
from games.queries.people.keeping import Offer, offer_to
from games.services.people import keeping
from games.views import once
from games.views.common import current_user
from games.words.sentences import listed_names

from .pages import form_page, next_path, page

GUEST_ON_OFFER = "games.guest_on_offer"  # in the account's session
_WARNED = "games.warned_of_offer"


class Handover:
    """One login's part in it. Logging in empties the session, so make this first."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.before = current_user(request)
        self.earlier_offer: int | None = request.session.get(GUEST_ON_OFFER)
        self.has_more = False

    def bring_games(self, account: User) -> None:
        if self.before and self.before.is_guest and self.before != account:
            self.has_more = keeping.bring_along(self.before, account)

    def offer_the_rest(self) -> None:
        """Once logged in."""
        if self.earlier_offer and GUEST_ON_OFFER not in self.request.session:
            keeping.let_go(self.earlier_offer)
        if self.before and self.has_more:
            self.request.session[GUEST_ON_OFFER] = self.before.pk


def let_go_at_logout(request: HttpRequest, **signal: Any) -> None:
    """Listens for `user_logged_out`. No other session could answer."""
    if guest_id := request.session.get(GUEST_ON_OFFER):
        keeping.let_go(guest_id)


def warn_before_logout(request: HttpRequest) -> HttpResponse | None:
    """Once, and only from a page. Children who are left behind cannot be got back."""
    offer = current_offer(request)
    if not (offer and offer.has.children and once.FIELD in request.POST):
        return None
    if request.session.get(_WARNED) == offer.guest.pk:
        return None
    request.session[_WARNED] = offer.guest.pk
    messages.info(request, _("Logging out before you decide leaves it all behind too."))
    return redirect("keep")


def current_offer(request: HttpRequest) -> Offer | None:
    user = current_user(request)
    if user is None or user.is_guest or GUEST_ON_OFFER not in request.session:
        return None
    return offer_to(user, request.session[GUEST_ON_OFFER])


@form_page
def answer(request: HttpRequest) -> HttpResponse:
    """Its page says what "Not me" would do to children and clubs."""
    account, offer = current_user(request), current_offer(request)
    if account is None or offer is None:
        if request.method == "POST":
            messages.info(request, str(keeping.NothingOnOffer()))
        return HttpResponseRedirect(next_path(request))
    problem, status = "", 200
    if request.method == "POST":
        try:
            _act(request, account, offer.guest.pk)
        except keeping.NothingOnOffer as answered:
            messages.info(request, str(answered))
        except Refused as refusal:
            problem, status = str(refusal), refusal.status
        if not problem:
            del request.session[GUEST_ON_OFFER]
            return HttpResponseRedirect(next_path(request))
    named = {
        "children": [child.familiar_name for child in offer.has.children],
        "clubs": offer.has.clubs,
    }
    lists = {what: listed_names(names) for what, names in named.items() if names}
    return page(request, "keep", status, offer=offer, problem=problem, **lists)


def _act(request: HttpRequest, account: User, guest_id: int) -> None:
    match request.POST.get("answer"):
        case "keep":
            keeping.keep(account, guest_id)
            messages.success(request, _("Kept! It is all in your account now."))
        case "children":
            keeping.keep_children(account, guest_id)
            messages.success(request, _("Your household has grown."))
        case "no":
            keeping.let_go(guest_id)
        case _:
            raise BadInput(_("Pick one of the answers."))
